import { git, gitRecords, type Repo, readGitConfig, runGit } from "@whytrail/git";

const USUAL = ["main", "master", "trunk", "develop"];

export const readGitSetting = (repo: Repo, key: string): Promise<string> =>
  git(repo.root, ["config", "--get", key], { okCodes: [1] });

type Settings = Map<string, string>;

const readRemoteSettings = (repo: Repo): Promise<Settings> =>
  readGitConfig(repo.root, String.raw`^(remote\.|branch\.|init\.defaultbranch$)`);

/** Where git would push a branch, else `origin`, else the only remote. */
export async function pushTarget(
  repo: Repo,
  branch: string,
): Promise<{ remote: string | undefined; isTracking: boolean }> {
  const settings = await readRemoteSettings(repo);
  const keys = [`branch.${branch}.pushremote`, "remote.pushdefault", `branch.${branch}.remote`];
  return { remote: chooseRemote(settings, keys), isTracking: settings.has(`branch.${branch}.merge`) };
}

/** The URLs of the remote that has a branch, or would get it. A branch may track `upstream` and live on a fork. */
export async function remoteUrls(repo: Repo, branch: string): Promise<string[]> {
  const [{ remote: target }, remotes, refs] = await Promise.all([
    pushTarget(repo, branch),
    gitRecords(repo.root, ["remote"]),
    gitRecords(repo.root, ["for-each-ref", "--format=%(refname)", `refs/remotes/*/${branch}`]),
  ]);
  const having = remotes.filter((name) => refs.includes(`refs/remotes/${name}/${branch}`));
  const remote =
    having.length === 1 && (await isOwn(repo, `${having[0]}/${branch}`, branch)) ? having[0] : target;
  if (!remote) return [];
  return Promise.all([
    git(repo.root, ["remote", "get-url", "--push", "--", remote]),
    readGitSetting(repo, `remote.${remote}.url`),
  ]);
}

/** A branch of the same name that was only fetched is someone else's. */
async function isOwn(repo: Repo, tracking: string, branch: string): Promise<boolean> {
  const args = ["merge-base", "--is-ancestor", `refs/remotes/${tracking}`, `refs/heads/${branch}`];
  return (await runGit(repo.root, args, { okCodes: [1, 128] })).exitCode === 0;
}

function chooseRemote(settings: Settings, keys: readonly string[] = []): string | undefined {
  const remotes = new Set(
    [...settings.keys()].flatMap((key) => /^remote\.(.+)\.\w*url$/.exec(key)?.[1] ?? []),
  );
  const named = [...keys.flatMap((key) => settings.get(key) ?? []), "origin"];
  return named.find((name) => remotes.has(name)) ?? (remotes.size === 1 ? [...remotes][0] : undefined);
}

/** By what the clone knows: it asks no server. */
export async function defaultBranch(repo: Repo): Promise<string | undefined> {
  const settings = await readRemoteSettings(repo);
  const folder = `refs/remotes/${chooseRemote(settings) ?? "origin"}/`;
  const names = [...USUAL, settings.get("init.defaultbranch") ?? ""].filter(Boolean);
  const candidates = [folder, "refs/heads/"].flatMap((start) =>
    names.map((name) => ({ name, ref: start + name })),
  );
  const refs = [`${folder}HEAD`, ...candidates.map(({ ref }) => ref)];
  const present = await gitRecords(repo.root, ["for-each-ref", "--format=%(refname) %(symref)", ...refs]);
  const lead = `${folder}HEAD ${folder}`;
  return (
    present.find((line) => line.startsWith(lead))?.slice(lead.length) ??
    candidates.find(({ ref }) => present.some((line) => line.startsWith(`${ref} `)))?.name
  );
}

/** The commits of HEAD that no remote is known to have, newest first. With no remote, that is all of them. */
export function unpublishedCommits(repo: Repo): Promise<string[]> {
  return gitRecords(repo.root, ["rev-list", "--ignore-missing", "HEAD", "--not", "--remotes", "--"]);
}
