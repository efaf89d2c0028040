import { join } from "node:path";
import { isWorthCopying, pathDigest } from "@whytrail/engine";
import { currentBranch, git } from "@whytrail/git";
import { fail, ok, type Result } from "@whytrail/system";
import { defaultBranch, dirtyPaths, lstatIfPresent } from "@whytrail/workspace";
import { isCode } from "../gates/fix.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { contentDigest, readWorkRecord } from "../work/record.ts";

/** The uncommitted files, by who changed them. */
export interface Uncommitted {
  documents: string[];
  code: string[];
  /** Changed by agents, and before or after that by someone else. */
  mixed: string[];
  others: string[];
}

export async function sortUncommitted(located: LocatedWorkflow): Promise<Uncommitted> {
  const { repo, folder } = located;
  const record = readWorkRecord(located);
  const [files, contents] = [new Set(record.files), new Set(record.contents)];
  const sorted: Uncommitted = { documents: [], code: [], mixed: [], others: [] };
  for (const path of await dirtyPaths(repo)) {
    if (files.has(pathDigest(path)) && isCode(path))
      sorted[contents.has(contentDigest(located, path)) ? "code" : "mixed"].push(path);
    else if (isCode(path)) sorted.others.push(path);
    // Not a key file that someone has left in the folder.
    else if (
      path.startsWith(`${folder}/`) &&
      (!lstatIfPresent(join(repo.root, path)) || isWorthCopying(repo, path))
    )
      sorted.documents.push(path);
  }
  return sorted;
}

/** What to do about it, if the checkout has left the workflow's branch. A branch that no longer exists is taken to be renamed. */
export async function whyOffBranch({
  repo,
  workflow: { branch },
}: LocatedWorkflow): Promise<string | undefined> {
  if (!branch || branch === (await currentBranch(repo)) || branch === (await defaultBranch(repo)))
    return undefined;
  const ref = ["rev-parse", "-q", "--verify", `refs/heads/${branch}`];
  if (!(await git(repo.root, ref, { okCodes: [1] }))) return undefined;
  return `The checkout has left the workflow's branch. Switch to ${branch}, and run again.`;
}

/** The branch that is checked out, if the workflow may commit to it and push it. */
export async function ownBranch(located: LocatedWorkflow): Promise<Result<string>> {
  const problem = await whyOffBranch(located);
  if (problem) return fail(problem);
  const [branch, usual] = await Promise.all([currentBranch(located.repo), defaultBranch(located.repo)]);
  if (branch && branch !== usual) return ok(branch);
  return fail(
    "A pull request needs a branch of its own. Make one with `git switch -c <name>`, and run again.",
  );
}
