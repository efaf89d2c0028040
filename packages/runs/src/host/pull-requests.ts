import { UserError } from "@whytrail/git";
import * as z from "zod/mini";
import { cleaned, gh, ghJson, type HostAccess } from "./access.ts";
import { type Check, checkOf, rollupSchema } from "./checks.ts";
import { requireKnownHost } from "./issues.ts";

const MAX_TITLE = 256;
const MAX_BODY = 65_000;
// GitHub refuses a search with more than five operators.
const MAX_WORDS = 6;
const PULL_URL = /^https:\/\/([\w.-]+)\/[\w.-]+\/[\w.-]+\/pull\/(\d+)$/;

const summarySchema = z.object({ number: z.number(), url: z.string(), title: z.string(), state: z.string() });
const statusSchema = z.object({
  number: z.number(),
  url: z.string(),
  state: z.string(),
  headRefOid: z.string(),
  isCrossRepository: z.boolean(),
  statusCheckRollup: z.nullable(z.array(rollupSchema)),
});
const repoSchema = z.object({ isArchived: z.boolean(), viewerPermission: z.nullable(z.string()) });
const fields = ({ shape }: { shape: object }): string[] => ["--json", Object.keys(shape).join()];

export type RelatedPullRequest = z.infer<typeof summarySchema>;

export interface PullRequestStatus {
  number: number;
  url: string;
  /** `open`, `closed` or `merged`. */
  state: string;
  head_sha: string;
  checks: Check[];
}

/** Up to five that mention any of the words. They are only a hint, so there are none when gh cannot tell. */
export async function relatedPullRequests(
  cwd: string,
  words: string | readonly string[],
  access: HostAccess = {},
): Promise<RelatedPullRequest[]> {
  const text = cleaned([words].flat().join(" "), access).replaceAll("[REDACTED]", " ");
  const terms = [...new Set(text.match(/[\p{L}\p{N}_]{2,30}/gu))].slice(0, MAX_WORDS);
  if (terms.length === 0) return [];
  const search = `--search=${terms.map((term) => `"${term}"`).join(" OR ")}`;
  const args = ["pr", "list", "--state=all", "--limit=5", search, ...fields(summarySchema)];
  const found = await ghJson(cwd, args, z.array(summarySchema), access).catch((error: unknown) => {
    if (error instanceof UserError) return [];
    throw error;
  });
  return found.map((one) => ({ ...one, title: cleaned(one.title, access), state: one.state.toLowerCase() }));
}

export async function canOpenPullRequest(
  cwd: string,
  access: HostAccess = {},
): Promise<{ ok: true } | { ok: false; reason: string }> {
  try {
    const repo = await ghJson(cwd, ["repo", "view", ...fields(repoSchema)], repoSchema, access);
    if (repo.isArchived) return { ok: false, reason: "The repository is archived." };
    // An app's token, as in Actions, is told no permission.
    if (!["READ", "TRIAGE"].includes(repo.viewerPermission ?? "")) return { ok: true };
    return { ok: false, reason: "You may not push to this repository. Open the pull request from a fork." };
  } catch (error) {
    if (error instanceof UserError) return { ok: false, reason: error.message };
    throw error;
  }
}

/** For a branch that has been pushed. One that is open already is returned as it is. */
export async function openPullRequest(
  cwd: string,
  { head, base, title, body }: { head: string; base?: string | undefined; title: string; body: string },
  access: HostAccess = {},
): Promise<{ url: string; number: number; created: boolean }> {
  const known = await ofBranch(cwd, head, access);
  if (known?.state === "OPEN") return { url: known.url, number: known.number, created: false };
  const line = cleaned(title, access).replace(/\s+/g, " ").trim().slice(0, MAX_TITLE);
  // With --head, gh neither pushes nor forks.
  const args = ["pr", "create", `--head=${head}`, ...(base ? [`--base=${base}`] : []), `--title=${line}`];
  const printed = await gh(cwd, [...args, "--body-file=-"], access, cleaned(body, access).slice(0, MAX_BODY));
  const [url, , number] = PULL_URL.exec(printed.trim().split("\n").at(-1) ?? "") ?? [];
  if (url) return { url, number: Number(number), created: true };
  throw new UserError("gh did not name the pull request. See `gh pr list` for whether it was opened.");
}

/** Undefined when the branch has none. */
export async function pullRequestStatus(
  cwd: string,
  branchOrUrl: string,
  access: HostAccess = {},
): Promise<PullRequestStatus | undefined> {
  const host = PULL_URL.exec(branchOrUrl)?.[1];
  if (host) await requireKnownHost(cwd, host, access);
  const found = host
    ? await ghJson(cwd, ["pr", "view", ...fields(statusSchema), "--", branchOrUrl], statusSchema, access)
    : await ofBranch(cwd, branchOrUrl, access);
  if (!found) return undefined;
  const checks = (found.statusCheckRollup ?? []).map(checkOf);
  return {
    number: found.number,
    url: found.url,
    state: found.state.toLowerCase(),
    head_sha: found.headRefOid,
    checks: checks.map((check) => ({ ...check, name: cleaned(check.name, access) })),
  };
}

/** `pr view` would take a branch named 12 for a number. A fork's branch of the same name is someone else's. */
async function ofBranch(cwd: string, branch: string, access: HostAccess) {
  if (branch === "") throw new UserError("A pull request needs a branch.");
  const args = ["pr", "list", `--head=${branch}`, "--state=all", ...fields(statusSchema)];
  const own = (await ghJson(cwd, args, z.array(statusSchema), access)).filter(
    (one) => !one.isCrossRepository,
  );
  return own.find(({ state }) => state === "OPEN") ?? own[0];
}
