// What each conversation has been told, as empty files, so that hooks which run at once need no lock.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { HookCall } from "@whytrail/coding-agents";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { errorCode, listIfPresent } from "@whytrail/system";

const FOLDER = "pre-edit.v1";
const KEPT_MS = 7 * 24 * 60 * 60_000;

const hashed = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 24);

export interface Told {
  has(key: string): boolean;
  /** False when it was told already, perhaps by a hook that ran at the same time. */
  add(key: string): boolean;
  clear(): void;
}

/** A conversation without an id is told everything each time. */
export function toldTo(repo: Repo, { conversation, subagent }: HookCall): Told {
  if (!conversation) return { has: () => false, add: () => true, clear() {} };
  const folder = statePath(repo, FOLDER, hashed(JSON.stringify([conversation, subagent])));
  return {
    has: (key) => existsSync(join(folder, hashed(key))),
    add(key) {
      try {
        if (!existsSync(folder)) removeOld(dirname(folder));
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, hashed(key)), "", { flag: "wx" });
        return true;
      } catch (error) {
        // If the mark cannot be written, speak anyway: repeating is better than silence.
        return errorCode(error) !== "EEXIST";
      }
    },
    clear: () => rmSync(folder, { recursive: true, force: true }),
  };
}

function removeOld(folder: string): void {
  for (const path of listIfPresent(folder).map((name) => join(folder, name))) {
    if (Date.now() - statSync(path).mtimeMs > KEPT_MS) rmSync(path, { recursive: true, force: true });
  }
}
