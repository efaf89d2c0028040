import { fail, ok, type Result, UserError } from "@whytrail/system";
import * as z from "zod/mini";
import { gh, ghJson, type HostAccess, jsonFields, redactText } from "./access.ts";
import { listChecks, type PullRequestCheck } from "./checks.ts";
import { findBaseAndHead, isSameName, ownerOf, pushedName } from "./repositories.ts";

const MAX_TITLE = 256;
const MAX_BODY = 65_000;
// GitHub refuses a search with more than five operators.
const MAX_WORDS = 6;
// Many forks have a branch such as `patch-1`.
const MAX_SAME_BRANCH_NAME = 300;
const PULL_URL = /^https:\/\/[\w.-]+\/[\w.-]+\/[\w.-]+\/pull\/(\d+)$/;

const summarySchema = z.object({ number: z.number(), url: z.string(), title: z.string(), state: z.string() });
const statusSchema = z.object({
  number: z.number(),
  url: z.string(),
  state: z.string(),
  headRefOid: z.string(),
  isCrossRepository: z.boolean(),
  headRepositoryOwner: z.nullable(z.object({ login: z.string() })),
});

type Found = z.infer<typeof statusSchema>;
export type RelatedPullRequest = z.infer<typeof summarySchema>;

export interface PullRequestStatus {
  number: number;
  url: string;
  /** `open`, `closed` or `merged`. */
  state: string;
  head_sha: string;
  checks: PullRequestCheck[];
}

/** Up to five that mention any of the words. They are only a hint, so there are none when gh cannot tell. */
export async function relatedPullRequests(
  cwd: string,
  words: string | readonly string[],
  access: HostAccess = {},
): Promise<RelatedPullRequest[]> {
  const text = redactText([words].flat().join(" "), access).replaceAll("[REDACTED]", " ");
  const terms = [...new Set(text.match(/[\p{L}\p{N}_]{2,30}/gu))].slice(0, MAX_WORDS);
  if (terms.length === 0) return [];
  const search = `--search=${terms.map((term) => `"${term}"`).join(" OR ")}`;
  const args = ["pr", "list", "--state=all", "--limit=5", search, ...jsonFields(summarySchema)];
  const found = await ghJson(cwd, args, z.array(summarySchema), access).catch((error: unknown) => {
    if (error instanceof UserError) return [];
    throw error;
  });
  return found.map((one) => ({
    ...one,
    title: redactText(one.title, access),
    state: one.state.toLowerCase(),
  }));
}

export async function canOpenPullRequest(cwd: string, access: HostAccess = {}): Promise<Result> {
  try {
    const { base, head } = await findBaseAndHead(cwd, "", access);
    if (base.isArchived) return fail("The repository is archived.");
    // An app's token, as in Actions, is told no permission.
    if (!["READ", "TRIAGE"].includes(head.viewerPermission ?? "")) return ok();
    return fail("You may not push to this repository. Open the pull request from a fork.");
  } catch (error) {
    if (error instanceof UserError) return fail(error.message);
    throw error;
  }
}

/** For a branch that has been pushed. One that is open already is returned as it is. */
export async function openPullRequest(
  cwd: string,
  { head, base, title, body }: { head: string; base?: string | undefined; title: string; body: string },
  access: HostAccess = {},
): Promise<{ url: string; number: number; created: boolean }> {
  const known = await findByBranch(cwd, head, access);
  if (known?.state === "OPEN") return { url: known.url, number: known.number, created: false };
  const line = redactText(title, access).replace(/\s+/g, " ").trim().slice(0, MAX_TITLE);
  const places = await findBaseAndHead(cwd, head, access);
  const owner = places.head.url === places.base.url ? "" : `${ownerOf(places.head.name)}:`;
  // With --head, gh neither pushes nor forks.
  const args = [
    "pr",
    "create",
    `--head=${owner}${head}`,
    ...(base ? [`--base=${base}`] : []),
    `--title=${line}`,
  ];
  const printed = await gh(
    cwd,
    [...args, "--body-file=-"],
    access,
    redactText(body, access).slice(0, MAX_BODY),
  );
  const [url, number] = PULL_URL.exec(printed.trim().split("\n").at(-1) ?? "") ?? [];
  if (url) return { url, number: Number(number), created: true };
  throw new UserError("gh did not name the pull request. See `gh pr list` for whether it was opened.");
}

/** Undefined when the branch has none. */
export async function pullRequestStatus(
  cwd: string,
  branch: string,
  access: HostAccess = {},
): Promise<PullRequestStatus | undefined> {
  const found = await findByBranch(cwd, branch, access);
  if (!found) return undefined;
  const { number, url, state, headRefOid } = found;
  return {
    number,
    url,
    state: state.toLowerCase(),
    head_sha: headRefOid,
    checks: await listChecks(cwd, url, access),
  };
}

/**
 * The branch's pull request. It uses `pr list`, since `pr view` would take a branch named 12 for a number. A branch of
 * the same name in another repository is someone else's.
 */
async function findByBranch(cwd: string, branch: string, access: HostAccess): Promise<Found | undefined> {
  if (branch === "") throw new UserError("A pull request needs a branch.");
  const args = [
    "pr",
    "list",
    `--head=${branch}`,
    "--state=all",
    `--limit=${MAX_SAME_BRANCH_NAME}`,
    ...jsonFields(statusSchema),
  ];
  const list = (...where: string[]) => ghJson(cwd, [...args, ...where], z.array(statusSchema), access);
  const [listed, pushed] = await Promise.all([list(), pushedName(cwd, branch)]);
  if (!pushed) return preferOpen(listed.filter(({ isCrossRepository }) => !isCrossRepository));
  const own = preferOpen(fromRepository(pushed, listed));
  if (own?.state === "OPEN") return own;
  // The remote's URL may have an owner's former name, and a clone of a fork need have no remote for its parent.
  const { base, head } = await findBaseAndHead(cwd, branch, access);
  const parent = head.parent && `${head.parent.owner.login}/${head.parent.name}`;
  const more = parent && parent !== base.name ? await list(`--repo=${head.host}/${parent}`) : [];
  return preferOpen(fromRepository(head.name, [...listed, ...more]));
}

const fromRepository = (repository: string, pulls: Found[]): Found[] =>
  pulls.filter(({ headRepositoryOwner: owner }) => isSameName(owner?.login ?? "", ownerOf(repository)));

const preferOpen = (pulls: Found[]): Found | undefined =>
  pulls.find(({ state }) => state === "OPEN") ?? pulls[0];
