import { existsSync } from "node:fs";
import { join } from "node:path";
import { snapshot } from "@whytrail/engine";
import { GitError, git, gitRecords, headRef, type Repo, readHeadOid } from "@whytrail/git";
import { UserError } from "@whytrail/system";

/** What a commit would be made of at one moment. */
export interface StagedState {
  head: string | undefined;
  ref: string | undefined;
  tree: string;
  isEmpty: boolean;
}

const UNDER_WAY = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  REVERT_HEAD: "revert",
  "rebase-apply/applying": "am",
};

export async function readStagedState(repo: Repo, all = false): Promise<StagedState> {
  const [head, ref, { tree }] = await Promise.all([
    readHeadOid(repo),
    headRef(repo),
    snapshot(repo, all ? "tracked" : "index"),
  ]);
  const before = await git(
    repo.root,
    head ? ["rev-parse", `${head}^{tree}`] : ["hash-object", "-t", "tree", "--stdin"],
  );
  return { head, ref, tree, isEmpty: tree === before };
}

/** Throws when a commit cannot be made now, before an agent is paid to draft it. Returns warnings for the user. */
export async function checkReadyToCommit(repo: Repo, amend = false): Promise<string[]> {
  for (const [file, command] of Object.entries(UNDER_WAY)) {
    if (!existsSync(join(repo.gitDir, file))) continue;
    throw new UserError(
      `\`git ${command}\` is under way, with its own message. Run \`git ${command} --continue\`, or \`--abort\`.`,
    );
  }
  if (await git(repo.root, ["ls-files", "--unmerged"])) {
    throw new UserError("Some files have conflicts. Resolve them and `git add` them, then try again.");
  }
  await git(repo.root, ["var", "GIT_COMMITTER_IDENT"]).catch((error: unknown) => {
    if (!(error instanceof GitError)) throw error;
    throw new UserError("git does not know who you are. Set `user.name` and `user.email` with `git config`.");
  });
  if (amend && !(await readHeadOid(repo)))
    throw new UserError("There is no commit to amend. Leave out --amend.");
  const isRebasing = ["rebase-merge", "rebase-apply"].some((name) => existsSync(join(repo.gitDir, name)));
  const isPushed =
    amend && (await git(repo.root, ["rev-list", "-1", "HEAD", "--not", "--remotes", "--"])) === "";
  return [
    isRebasing && "A rebase is under way. Run `git rebase --continue` after this commit.",
    !isRebasing && !(await headRef(repo)) && "HEAD is detached, so this commit will be on no branch.",
    isPushed && "The commit that this amends has been pushed.",
  ].filter((warning) => typeof warning === "string");
}

export function untrackedFiles(repo: Repo): Promise<string[]> {
  return gitRecords(repo.root, [
    "ls-files",
    "-z",
    "-o",
    "--exclude-standard",
    "--directory",
    "--no-empty-directory",
  ]);
}
