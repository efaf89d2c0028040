import { setTimeout as sleep } from "node:timers/promises";
import { ghErrorText, runGh } from "@whytrail/git";
import { parseObject, type WriteContext } from "@whytrail/history";
import { BadArguments, UserError } from "@whytrail/system";
import type { OnProgress } from "../types.ts";
import { type PullCache, toPull } from "./cache.ts";
import { QUERY, readPageResponse } from "./response.ts";

export interface GithubRepository {
  url: string;
  host: string;
  owner: string;
  name: string;
}

const PAGE_SIZE = 50;
const MAX_RETRIES = 3;
const MAX_WAIT_MS = 5 * 60_000;
/** What GitHub asks for when it names no time. */
const DEFAULT_WAIT_MS = 60_000;

/** The repository that `named` means, or else the one that gh chooses among the remotes. */
export async function findGithubRepository(
  cwd: string,
  named: string | undefined,
): Promise<GithubRepository> {
  if (named !== undefined && !/^\w[\w.-]*(?:\/[\w.-]+){1,2}$/.test(named))
    throw new BadArguments("--repo takes owner/name, or host/owner/name.");
  const result = await runGh(cwd, ["repo", "view", ...(named ? [named] : []), "--json", "url"]);
  const address = String(parseObject(result.stdout.trim())?.url);
  const [url, host, owner, name] = /^https?:\/\/(\w[\w.-]*)\/([\w.-]+)\/([\w.-]+)$/.exec(address) ?? [];
  if (url && host && owner && name) return { url, host, owner, name };
  throw new UserError(
    `gh found no repository on GitHub (${ghErrorText(result)}). Name it with --repo owner/name.`,
  );
}

/** Reads on from the cache's last page, one request at a time. Each page is saved before the next is asked for. */
export async function fetchPulls(
  { repo, redactor }: WriteContext,
  { host, owner, name }: GithubRepository,
  cache: PullCache,
  onProgress: OnProgress | undefined,
): Promise<void> {
  const args = ["api", "graphql", "--hostname", host, "--include", "--input", "-"];
  const stopped = (why: string): UserError =>
    new UserError(`${why} Run the import again to go on from the ${cache.size} pull requests read so far.`);
  const pause = async (waitMs: number): Promise<void> => {
    if (waitMs > MAX_WAIT_MS)
      throw stopped(`GitHub's rate limit is reached for the next ${Math.ceil(waitMs / 60_000)} minutes.`);
    onProgress?.({ step: `Waiting ${Math.ceil(waitMs / 1000)} s for GitHub`, done: 0 });
    await sleep(waitMs);
  };
  for (let first = PAGE_SIZE, failures = 0; ; ) {
    const variables = { owner, name, first, after: cache.cursor ?? null };
    const answer = readPageResponse(
      await runGh(repo.root, args, JSON.stringify({ query: QUERY, variables })),
      Date.now(),
    );
    if (answer.kind === "page") {
      const { nodes, pageInfo, totalCount } = answer.page;
      const isNew = pageInfo.endCursor !== cache.cursor;
      const pulls = nodes.flatMap((node) => (node ? toPull(node, redactor) : []));
      if (pageInfo.endCursor && isNew) cache.add(pageInfo.endCursor, pulls);
      onProgress?.({ step: "Reading pull requests", done: cache.size, total: totalCount });
      if (!pageInfo.hasNextPage || !pageInfo.endCursor || !isNew) return;
      failures = 0;
      if (answer.waitMs) await pause(answer.waitMs);
    } else if (answer.kind === "limited") {
      if (failures === MAX_RETRIES) throw stopped("GitHub's rate limit is reached.");
      await pause(answer.waitMs ?? DEFAULT_WAIT_MS * 2 ** failures);
      failures++;
    } else if (answer.kind === "overloaded" && failures < MAX_RETRIES) {
      // GitHub ends a query after ten seconds.
      first = Math.ceil(first / 2);
      await pause(1000 * 2 ** failures++);
    } else {
      const hint = /cursor/i.test(answer.message) ? "Add --restart." : "Check `gh auth status`.";
      throw stopped(`gh could not list the pull requests (${answer.message}). ${hint}`);
    }
  }
}
