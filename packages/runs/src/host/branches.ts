import { git, gitRecords, type Repo } from "@whytrail/git";

const USUAL = ["main", "master", "trunk", "develop"];

export const setting = (repo: Repo, key: string): Promise<string> =>
  git(repo.root, ["config", "--get", key], { okCodes: [1] });

/** Where git would push a branch, else `origin`, else the only remote. */
export async function remoteFor(repo: Repo, branch?: string): Promise<string | undefined> {
  const remotes = await gitRecords(repo.root, ["remote"]);
  const keys = branch ? [`branch.${branch}.pushRemote`, "remote.pushDefault", `branch.${branch}.remote`] : [];
  const named = await Promise.all(keys.map((key) => setting(repo, key)));
  return (
    [...named, "origin"].find((name) => remotes.includes(name)) ??
    (remotes.length === 1 ? remotes[0] : undefined)
  );
}

/** By what the clone knows: it asks no server. */
export async function defaultBranch(repo: Repo): Promise<string | undefined> {
  const folder = `refs/remotes/${(await remoteFor(repo)) ?? "origin"}/`;
  const head = await git(repo.root, ["symbolic-ref", "-q", `${folder}HEAD`], { okCodes: [1] });
  if (head.startsWith(folder)) return head.slice(folder.length);
  const names = [...USUAL, await setting(repo, "init.defaultBranch")].filter(Boolean);
  const candidates = [folder, "refs/heads/"].flatMap((start) =>
    names.map((name) => ({ name, ref: start + name })),
  );
  const present = await gitRecords(repo.root, [
    "for-each-ref",
    "--format=%(refname)",
    ...candidates.map(({ ref }) => ref),
  ]);
  return candidates.find(({ ref }) => present.includes(ref))?.name;
}

/** The commits of HEAD that no remote is known to have, newest first. With no remote, that is all of them. */
export function unpublishedCommits(repo: Repo): Promise<string[]> {
  return gitRecords(repo.root, ["rev-list", "--ignore-missing", "HEAD", "--not", "--remotes", "--"]);
}
