import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { readIfPresent, replaceFile } from "../files.ts";

/** A rebase that has made its last pick. Git clears this state only after post-rewrite. */
export interface FinishedRebase {
  onto: string;
  /** Old and new ids, in order. Squashed commits share a new id. */
  rewritten: [string, string][];
  /** `--empty=keep`. */
  keepsEmpty: boolean;
}

const BACKENDS = [
  ["rebase-merge", "rewritten-list"],
  ["rebase-apply", "rewritten"],
] as const;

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
    return { onto, rewritten, keepsEmpty: existsSync(join(repo.gitDir, folder, "keep_redundant_commits")) };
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
