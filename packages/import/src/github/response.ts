import { type GhResult, ghErrorText } from "@whytrail/git";
import { parseObject } from "@whytrail/history";
import * as z from "zod/mini";

export const QUERY = `query($owner: String!, $name: String!, $first: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequests(states: MERGED, orderBy: {field: UPDATED_AT, direction: ASC}, first: $first, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes {
        number url title body mergedAt
        author { __typename }
        mergeCommit { oid }
        commits(last: 100) { nodes { commit { authoredDate messageHeadline } } }
      }
    }
  }
}`;

const commit = z.object({ commit: z.object({ authoredDate: z.string(), messageHeadline: z.string() }) });

const pull = z.object({
  number: z.int(),
  url: z.string().check(z.regex(/^https?:\/\/\S+$/)),
  title: z.string(),
  body: z.nullish(z.string()),
  mergedAt: z.iso.datetime({ offset: true }),
  author: z.nullish(z.object({ __typename: z.string() })),
  mergeCommit: z.nullish(z.object({ oid: z.string().check(z.regex(/^[0-9a-f]{40,64}$/)) })),
  commits: z.object({ nodes: z.nullish(z.array(z.nullable(commit))) }),
});

const page = z.object({
  totalCount: z.int(),
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.nullable(z.string()) }),
  nodes: z.array(z.nullable(pull)),
});

const success = z.object({ data: z.object({ repository: z.object({ pullRequests: page }) }) });
const failure = z.object({
  message: z.optional(z.string()),
  errors: z.optional(z.array(z.object({ message: z.string() }))),
});

export type PullNode = z.infer<typeof pull>;
export type Page = z.infer<typeof page>;

export type PageResponse =
  /** `waitMs` is set when this was the last request that the limit allows. */
  | { kind: "page"; page: Page; waitMs: number | undefined }
  | { kind: "limited"; waitMs: number | undefined }
  | { kind: "overloaded" | "refused"; message: string };

/** Reads what `gh api --include` printed. GraphQL reports its rate limit with status 200. */
export function readPageResponse(result: GhResult, now: number): PageResponse {
  const gap = /\r?\n\r?\n/.exec(result.stdout);
  const head = result.stdout.slice(0, gap?.index ?? 0);
  const status = Number(/^HTTP\/\S+ (\d{3})/.exec(head)?.[1]);
  const header = (name: string): number => Number(new RegExp(`^${name}: *(\\d+)`, "im").exec(head)?.[1]);
  const untilReset =
    header("x-ratelimit-remaining") === 0 ? header("x-ratelimit-reset") * 1000 - now : Number.NaN;
  const asked = [header("retry-after") * 1000, untilReset].find((wait) => !Number.isNaN(wait));
  const waitMs = asked === undefined ? undefined : Math.max(asked, 1000);

  const body = parseObject(result.stdout.slice(head.length).trim());
  const found = success.safeParse(body).data?.data.repository.pullRequests;
  const said = failure.safeParse(body).data;
  if (found && !said?.errors) return { kind: "page", page: found, waitMs };
  const unexplained =
    result.exitCode === 0 ? "an answer that is not a list of pull requests" : ghErrorText(result);
  const message = (said?.errors?.[0]?.message ?? said?.message ?? unexplained).slice(0, 300);
  if (status === 429 || /rate limit/i.test(message)) return { kind: "limited", waitMs };
  const isBusy =
    status >= 500 || result.exitCode === null || /timeout|resource limits|in time/i.test(message);
  return { kind: isBusy ? "overloaded" : "refused", message };
}
