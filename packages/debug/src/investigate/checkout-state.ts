import { currentBranch, git, gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { type CheckoutStart, defaultBranch, dirtyPaths, unpublishedCommits } from "@whytrail/workspace";
import type { DebugRecord } from "../record/schema.ts";

export interface CheckoutState {
  scope: NonNullable<DebugRecord["scope"]>;
  /** Commits that no remote has, which a push of the fix would publish too. */
  unpublished: number;
  /** What a pull request is opened against: the branch that the run began on, if a remote has it. */
  base?: string | undefined;
}

export async function readCheckoutState(
  repo: Repo,
  { head, branch, dirty }: Omit<CheckoutStart, "tree" | "left_out">,
): Promise<CheckoutState> {
  const onRemotes = (name: string | undefined) =>
    name ? gitRecords(repo.root, ["for-each-ref", "--format=%(refname)", `refs/remotes/*/${name}`]) : [];
  const [main, unpublished, published] = await Promise.all([
    defaultBranch(repo),
    unpublishedCommits(repo),
    onRemotes(branch),
  ]);
  const remote = main === branch ? published : await onRemotes(main);
  const bases = remote.length > 0 ? remote : [`refs/heads/${main}`];
  const count = ["rev-list", "--count", "--ignore-missing", head ?? "", "--not", ...bases, "--"];
  return {
    scope: {
      head,
      branch,
      dirty_files: dirty,
      commits_beyond_base: head && main ? Number(await git(repo.root, count)) : 0,
      started_on_default_branch: branch !== undefined && branch === main,
    },
    unpublished: unpublished.length,
    base: published.length > 0 ? branch : main,
  };
}

/** For a run that ends before it has copied the checkout. */
export async function readScope(repo: Repo): Promise<CheckoutState["scope"]> {
  const [head, branch, dirty] = await Promise.all([readHeadOid(repo), currentBranch(repo), dirtyPaths(repo)]);
  return (await readCheckoutState(repo, { head, branch, dirty })).scope;
}

/** Those of the paths that held the user's uncommitted edits when the run began. */
export const pathsWithUserEdits = ({ scope }: DebugRecord, paths: readonly string[]): string[] =>
  paths.filter((path) => scope?.dirty_files.includes(path));

/** Why an unattended run must stop: it cannot ask whether to commit the user's edits along with the fix. */
export function whyEditsInTheWay(record: DebugRecord, paths: readonly string[]): string | undefined {
  const held = pathsWithUserEdits(record, [...new Set(paths)]);
  if (held.length === 0) return undefined;
  return `The fix has to change files with uncommitted edits: ${held.join(", ")}. Commit them, and run it again.`;
}
