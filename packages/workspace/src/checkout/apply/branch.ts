import { currentBranch, git, gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import { UserError } from "@whytrail/system";

const MAX_LENGTH = 60;

/** A name that git takes, and that clashes with none of `taken`, also where case does not count. */
export function branchName(wanted: string, taken: readonly string[]): string {
  const names = [...taken, "HEAD"].map((name) => name.toLowerCase());
  const parts = [...wanted]
    .slice(0, MAX_LENGTH)
    .join("")
    .split("/")
    .map((part) => part.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, ""))
    .filter(Boolean);
  // A branch named `fix` leaves no room for `fix/…`.
  const isBlocked = names.some((name) => parts.join("/").toLowerCase().startsWith(`${name}/`));
  const base = parts.join(isBlocked ? "-" : "/") || "whytrail";
  for (let count = 1; ; count++) {
    const name = count === 1 ? base : `${base}-${count}`;
    if (!names.some((other) => `${other}/`.startsWith(`${name.toLowerCase()}/`))) return name;
  }
}

/** Remote branches count, since a push would land on one. */
export async function unusedBranch(repo: Repo, wanted: string): Promise<string> {
  const refs = await gitRecords(repo.root, [
    "for-each-ref",
    "--format=%(refname)",
    "refs/heads",
    "refs/remotes",
    "refs/tags",
  ]);
  const taken = refs.map((ref) => ref.replace(/^refs\/(heads|tags|remotes\/[^/]+)\//, ""));
  return branchName(wanted, [...taken, (await currentBranch(repo)) ?? "HEAD"]);
}

/** Makes the branch at HEAD and moves onto it, without touching the index or a file. */
export async function enterBranch(repo: Repo, name: string): Promise<void> {
  const [current, head] = await Promise.all([currentBranch(repo), readHeadOid(repo)]);
  if (current === name) return;
  const ref = `refs/heads/${name}`;
  const existing = await git(repo.root, ["rev-parse", "-q", "--verify", ref], { okCodes: [1] });
  if (existing && existing !== head) {
    throw new UserError(
      `A branch named ${name} was made while the run worked. Rename it, and resume the run.`,
    );
  }
  if (head && !existing)
    await git(repo.root, ["update-ref", "-m", "branch: Created from HEAD", ref, head, ""]);
  // The reflog message is git's own, since `git switch -` and the user's notes rely on it.
  await git(repo.root, [
    "symbolic-ref",
    "-m",
    `checkout: moving from ${current ?? head} to ${name}`,
    "HEAD",
    ref,
  ]);
}
