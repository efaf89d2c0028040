import { git, type Repo, streamGit } from "@whytrail/git";
import { streamLines } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { and, eq, isNull, sql } from "drizzle-orm";
import { commits } from "../../db/schema.ts";
import { type Build, OFFLINE } from "../context.ts";

/** How a commit is reached from HEAD: through how many merged branches, and by which pull request. */
interface Route {
  depth: number;
  pr: number | null;
}

/** Records a pull request's number on each commit that its merge commit brought in. */
export async function markMergedCommits(
  { db, repo }: Build,
  tip: string,
  oldestMerge: string,
): Promise<void> {
  const bySha = eq(commits.sha, sql.placeholder("sha"));
  const ownNumber = db.select({ pr: commits.pr }).from(commits).where(bySha).prepare();
  const mark = db
    .update(commits)
    .set({ pr: sql`${sql.placeholder("pr")}` })
    .where(and(bySha, isNull(commits.pr), eq(commits.merge, false)))
    .prepare();
  const routes = new Map<string, Route>();
  const walk = ["rev-list", "--parents", "--topo-order", tip, `^${oldestMerge}^`, "--"];
  for await (const lines of streamLines(streamGit(repo.root, walk, OFFLINE))) {
    for (const line of lines) {
      const [sha = "", ...parents] = line?.split(" ") ?? [];
      const route = routes.get(sha) ?? { depth: 0, pr: null };
      routes.delete(sha);
      if (route.pr) mark.run({ sha, pr: route.pr });
      for (const [at, parent] of parents.entries()) {
        const next =
          at === 0 ? route : { depth: route.depth + 1, pr: ownNumber.get({ sha })?.pr ?? route.pr };
        // On a tie the older merge, which is walked later, is the one that brought the commit in.
        if (next.depth <= (routes.get(parent)?.depth ?? next.depth)) routes.set(parent, next);
      }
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
