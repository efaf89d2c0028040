import { rmSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import type { Redacted } from "@whytrail/redact";
import { listIfPresent, readIfPresent, replaceFile } from "../files.ts";
import { statePath } from "../paths.ts";

export const PENDING_DIR = "pending";

/** History lines that no commit carries yet. */
export interface Pending {
  name: string;
  /** The next seal on a descendant of this commit carries the lines. */
  commit: string;
  /** Set while a seal is under way: once this commit is on a branch, the lines are safe there. */
  sealedAs?: string | undefined;
  lines: Redacted<string>[];
}

export function listPending(repo: Repo): Pending[] {
  return listIfPresent(statePath(repo, PENDING_DIR))
    .filter((file) => file.endsWith(".json"))
    .flatMap((file) => {
      try {
        const { commit, sealedAs, lines } = JSON.parse(
          String(readIfPresent(statePath(repo, PENDING_DIR, file))),
        );
        return [{ name: file.slice(0, -".json".length), commit, sealedAs, lines }];
      } catch {
        return [];
      }
    });
}

export function savePending(repo: Repo, { name, ...record }: Pending): void {
  replaceFile(statePath(repo, PENDING_DIR, `${name}.json`), `${JSON.stringify({ version: 1, ...record })}\n`);
}

export function removePending(repo: Repo, name: string): void {
  rmSync(statePath(repo, PENDING_DIR, `${name}.json`), { force: true });
}
