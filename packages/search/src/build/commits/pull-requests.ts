import { git, type Repo, streamGit } from "@whytrail/git";
import { streamLines } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { Build } from "../context.ts";
import { OFFLINE } from "../git-options.ts";
import type { GraphCommit } from "./commit-order.ts";

/** How a commit is reached from HEAD: through how many merged branches, and by which pull request. */
interface Route {
  depth: number;
  pr: number | null;
}

/** Returns a function that is given each commit, children first, and says by which pull request it was brought in. */
function routeFinder<Id>(): (commit: GraphCommit<Id>) => number | null {
  const routes = new Map<Id, Route>();
  return ({ id, parents, pr }) => {
    const route = routes.get(id) ?? { depth: 0, pr: null };
    routes.delete(id);
    for (const [at, parent] of parents.entries()) {
      const next = at === 0 ? route : { depth: route.depth + 1, pr: pr ?? route.pr };
      // On a tie the older merge, which is walked later, is the one that brought the commit in.
      if (next.depth <= (routes.get(parent)?.depth ?? next.depth)) routes.set(parent, next);
    }
    return parents.length > 1 ? null : route.pr;
  };
}

/** Gives a pull request's number to each commit that its merge commit brought in. `history` is whole, children first. */
export function numberMergedCommits(history: readonly GraphCommit[]): void {
  const broughtBy = routeFinder<number>();
  for (const commit of history) {
    const pr = broughtBy(commit);
    commit.pr ??= pr;
  }
}

/** The same for new merges, which may bring in commits that the index has already. */
export async function markMergedCommits(
  { db, repo }: Pick<Build, "db" | "repo">,
  tip: string,
  oldestMerge: string,
): Promise<void> {
  const ownNumber = db.$client
    .prepare<[string], number | null>("select pr from commits where sha = ?")
    .pluck();
  const mark = db.$client.prepare("update commits set pr = ? where sha = ? and pr is null");
  const broughtBy = routeFinder<string>();
  const walk = ["rev-list", "--parents", "--topo-order", tip, `^${oldestMerge}^`, "--"];
  for await (const lines of streamLines(streamGit(repo.root, walk, OFFLINE))) {
    for (const line of lines) {
      const [sha = "", ...parents] = line?.split(" ") ?? [];
      const pr = broughtBy({ id: sha, parents, pr: (parents.length > 1 && ownNumber.get(sha)) || null });
      if (pr) mark.run(pr, sha);
    }
  }
}

/** What comes before a pull request's number in its address. Empty when the host is unknown. */
export function pullRequestBase(remote: string): string {
  const parts =
    /^(?:(?:https?|ssh|git):\/\/(?:[^/]*@)?([\w.-]+)(?::\d+)?\/|[\w.-]+@([\w.-]+):)([\w./-]+?)(?:\.git)?\/?$/.exec(
      remote,
    );
  const host = parts?.[1] ?? parts?.[2] ?? "";
  const pages = {
    github: "pull",
    gitlab: "-/merge_requests",
    bitbucket: "pull-requests",
    codeberg: "pulls",
    gitee: "pulls",
  };
  const page = Object.entries(pages).find(([name]) => host.startsWith(`${name}.`))?.[1];
  return page ? `https://${host}/${parts?.[3]}/${page}/` : "";
}

export async function findPullRequestBase(repo: Repo, redactor: Redactor): Promise<string> {
  const remotes = await git(repo.root, ["config", "--get-regexp", "^remote\\.(upstream|origin)\\.url$"], {
    okCodes: [1],
  });
  // In a fork, pull requests are numbered upstream.
  const url = pullRequestBase(remotes.split("\n").sort().at(-1)?.split(" ")[1] ?? "");
  return redactor.text(url) === url ? url : "";
}
