import type { Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { queryGit, resolveCommit } from "./git.ts";

const USUAL_BASES = ["upstream", "origin", ""].flatMap((remote) =>
  remote
    ? ["HEAD", "main", "master"].map((name) => `refs/remotes/${remote}/${name}`)
    : ["main", "master", "trunk", "develop"].map((name) => `refs/heads/${name}`),
);

/** The base's tip, and the commit at which `head` left it. Without a name, the usual base. */
export async function findFork(
  repo: Repo,
  head: string,
  base: string | undefined,
): Promise<{ tip: string; fork: string }> {
  const tip = await findBase(repo, base);
  const fork = await queryGit(repo, ["merge-base", tip, head], { okCodes: [1] });
  if (!fork) {
    throw new UserError(
      "This branch and its base share no commit here. In a shallow clone run `git fetch --unshallow`, or check out with `fetch-depth: 0`.",
    );
  }
  return { tip, fork };
}

async function findBase(repo: Repo, named: string | undefined): Promise<string> {
  const target = process.env.GITHUB_BASE_REF;
  // A CI checkout has the base only as a remote branch.
  const candidates =
    named === undefined
      ? [...(target ? [`origin/${target}`] : []), ...USUAL_BASES]
      : [named, `origin/${named}`];
  for (const name of candidates) {
    const sha = await resolveCommit(repo, name);
    if (sha) return sha;
  }
  throw new UserError(
    named === undefined
      ? "No base branch was found. Name it, as in `whytrail pr release`."
      : `${named} is not a branch or commit here. Check the name, or fetch it.`,
  );
}
