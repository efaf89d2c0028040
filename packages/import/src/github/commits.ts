import { authorDate } from "@whytrail/entry-builder";
import { type Commit, commitMessage, gitRecords } from "@whytrail/git";
import type { WriteContext } from "@whytrail/history";
import { readCommit } from "../git/import.ts";
import { commitMark, type Pull } from "./cache.ts";

/** The commits that a pull request became, newest first. None when this clone lacks them. */
export async function findPullCommits(context: WriteContext, pull: Pull): Promise<string[]> {
  const landed = pull.landedAs ? await readCommit(context, pull.landedAs) : undefined;
  if (!landed) return [];
  const [base, branch] = landed.parents;
  if (!branch) return rebasedCommits(context, landed, pull.marks);
  // What was merged into the branch came by another pull request, or from the base.
  const walk = ["rev-list", "--no-merges", "--first-parent", "--ignore-missing", branch, `^${base}`, "--"];
  return gitRecords(context.repo.root, walk);
}

/** The rebased copies of a pull request's commits. A squash matches none of them, and is returned alone. */
async function rebasedCommits(
  context: WriteContext,
  last: Commit,
  marks: readonly string[],
): Promise<string[]> {
  const left = [...marks];
  const found: string[] = [];
  for (let commit: Commit | undefined = last; commit && commit.parents.length < 2; ) {
    const at = left.indexOf(
      commitMark(authorDate(commit), commitMessage(commit).trim().split("\n", 1)[0] ?? ""),
    );
    if (at < 0) break;
    left.splice(at, 1);
    found.push(commit.oid);
    commit = left.length > 0 && commit.parents[0] ? await readCommit(context, commit.parents[0]) : undefined;
  }
  return found.length > 0 ? found : [last.oid];
}
