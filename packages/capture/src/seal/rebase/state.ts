import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { listIfPresent, readIfPresent, replaceFile } from "@whytrail/system";

/** A rebase that has made its last pick. Git clears this state only after post-rewrite. */
export interface FinishedRebase {
  onto: string;
  /** Old and new ids, in order. Squashed commits share a new id. */
  rewritten: [string, string][];
  /** `--empty=keep`. */
  keepsEmpty: boolean;
  startedAt: number;
  /** The old commits at which it stopped, and when `--continue` committed each. */
  continued: { commit: string; at: number }[];
}

const BACKENDS = [
  ["rebase-merge", "rewritten-list"],
  ["rebase-apply", "rewritten"],
] as const;

/**
 * hooks/shims/slot.sh leaves files with this prefix in git's rebase folder, so that git deletes them when the rebase
 * ends.
 */
const CONTINUED = "whytrail-continued-";

/** Undefined when no rebase is under way. */
export function rebaseStartTime(repo: Repo): number | undefined {
  const stats = BACKENDS.map(([folder]) =>
    statSync(join(repo.gitDir, folder, "onto"), { throwIfNoEntry: false }),
  );
  return stats.find(Boolean)?.mtimeMs;
}

/** Reads git's own copy of the list, since some hook managers do not pass stdin on. */
export function readFinishedRebase(repo: Repo): FinishedRebase | undefined {
  for (const [folder, list] of BACKENDS) {
    const read = (name: string): string | undefined =>
      readIfPresent(join(repo.gitDir, folder, name))
        ?.toString()
        .trim();
    const [onto, pairs] = [read("onto"), read(list)];
    if (!onto || !pairs) continue;
    const rewritten = pairs.split("\n").map((line): [string, string] => {
      const [old = "", current = ""] = line.split(" ");
      return [old, current];
    });
    const state = join(repo.gitDir, folder);
    const continued = listIfPresent(state)
      .filter((name) => name.startsWith(CONTINUED))
      .map((name) => ({ commit: name.slice(CONTINUED.length), at: statSync(join(state, name)).mtimeMs }));
    const keepsEmpty = existsSync(join(state, "keep_redundant_commits"));
    return { onto, rewritten, keepsEmpty, continued, startedAt: rebaseStartTime(repo) ?? 0 };
  }
  return undefined;
}

/** `--update-refs` moves stacked branches after post-rewrite, to the ids in a file of ref, old and new lines. */
export function retargetStackedBranches(repo: Repo, finalIds: ReadonlyMap<string, string>): void {
  const path = join(repo.gitDir, "rebase-merge", "update-refs");
  const lines = readIfPresent(path)?.toString("latin1").split("\n");
  const retargeted = lines?.map((line, at) => (at % 3 === 2 && finalIds.get(line)) || line);
  if (retargeted) replaceFile(path, Buffer.from(retargeted.join("\n"), "latin1"));
}
