import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { GUARDS_DIR } from "@whytrail/history";
import type { RedactOptions } from "@whytrail/redact";
import { listIfPresent, readIfPresent } from "@whytrail/system";
import { shortHash } from "../build/short-hash.ts";
import { whileFree } from "./lock.ts";
import { removeIndex } from "./open.ts";

/** In each worktree's state folder: the rules under which it was last used. */
export const RULES_FILE = "index-rules.json";

/** What a worktree hides. The lists hold hashes. */
export interface Hiding {
  deny: string[];
  allow: string[];
  forgotten: string[];
}

export function hiding(redact: RedactOptions | undefined, forgotten: Iterable<string>): Hiding {
  const hashes = (list: Iterable<unknown> = []): string[] =>
    Array.from(list, (item) => shortHash(String(item))).sort();
  return { deny: hashes(redact?.deny), allow: hashes(redact?.allow), forgotten: hashes(forgotten) };
}

export function hasAll(list: readonly string[], items: readonly string[]): boolean {
  const held = new Set(list);
  return items.every((item) => held.has(item));
}

export const hidesAsMuch = (one: Hiding, other: Hiding): boolean =>
  hasAll(one.deny, other.deny) && hasAll(other.allow, one.allow) && hasAll(one.forgotten, other.forgotten);

/** Throws a `SyntaxError` if it is damaged. */
export function parseHiding(json: string): Hiding {
  const { deny, allow, forgotten } = JSON.parse(json) ?? {};
  if (![deny, allow, forgotten].every(Array.isArray)) throw new SyntaxError("The rules are damaged.");
  return { deny, allow, forgotten };
}

/** Undefined when the file is missing or damaged. */
export function readRules(folder: string): Hiding | undefined {
  try {
    return parseHiding(String(readIfPresent(join(folder, RULES_FILE))));
  } catch {
    return undefined;
  }
}

/** The state folders of the other worktrees. */
export function siblingFolders({ gitDir, commonDir }: Repo): string[] {
  const linked = join(commonDir, "worktrees");
  return [commonDir, ...listIfPresent(linked).map((name) => join(linked, name))]
    .map((dir) => join(dir, "whytrail"))
    .filter((folder) => folder !== join(gitDir, "whytrail") && existsSync(folder));
}

/** Removes the indexes of the worktrees that hide less than `own`. One that is being updated is left. */
export function removeLaxerIndexes(repo: Repo, own: Hiding): void {
  for (const folder of siblingFolders(repo)) {
    if (hidesAsMuch(readRules(folder) ?? hiding(undefined, []), own)) continue;
    whileFree(join(folder, "index.lock"), () => {
      removeIndex(join(folder, "index.db"));
      rmSync(join(folder, GUARDS_DIR), { recursive: true, force: true });
    });
  }
}
