import { UserError } from "@whytrail/system";
import * as z from "zod/mini";
import { ghJson, type HostAccess, redactText } from "./access.ts";

const MAX_COMMENTS = 20;
const MAX_TEXT = 20_000;
const REPO = String.raw`(?<repo>\w[\w.-]{0,99}/[\w.-]{1,100})`;
const NUMBER = String.raw`(?<number>[1-9]\d{0,8})`;
const FORMS = [
  `(?:issue:? ?#?|#|gh-)?${NUMBER}`,
  `${REPO}#${NUMBER}`,
  String.raw`https?://(?:www\.)?(?<host>\w[\w.-]{0,252})/${REPO}/issues/${NUMBER}/?(?:[?#]\S*)?`,
].map((form) => new RegExp(`^${form}$`, "i"));

export interface IssueRef {
  number: number;
  /** `owner/name`, when it is not the checkout's own. */
  repo?: string | undefined;
  host?: string | undefined;
}

/** Redacted. */
export interface Issue {
  /** `#12`, or `owner/name#12`. */
  id: string;
  number: number;
  url: string;
  title: string;
  body: string;
  state: string;
  /** The latest, oldest first. */
  comments: string[];
}

const issueSchema = z.object({
  number: z.number(),
  url: z.string(),
  title: z.string(),
  body: z.string(),
  state: z.string(),
  comments: z.array(z.object({ body: z.string() })),
});

/** A text that is nothing but `12`, `#12`, `issue 12`, `GH-12`, `owner/name#12` or an issue's URL. */
export function parseIssueRef(text: string): IssueRef | undefined {
  const { number, repo, host } = FORMS.map((form) => form.exec(text.trim())?.groups).find(Boolean) ?? {};
  if (!number) return undefined;
  return { number: Number(number), ...(repo && { repo }), ...(host && { host: host.toLowerCase() }) };
}

export async function readIssue(
  cwd: string,
  ref: IssueRef | string,
  access: HostAccess = {},
): Promise<Issue> {
  const { number, repo, host } = (typeof ref === "string" ? parseIssueRef(ref) : ref) ?? {};
  if (!number) throw new UserError("That is not an issue. Name it as #12, as owner/name#12 or by its URL.");
  if (host) await requireKnownHost(cwd, host, access);
  const where = repo ? [`--repo=${host ? `${host}/` : ""}${repo}`] : [];
  const args = [
    "issue",
    "view",
    ...where,
    "--json",
    Object.keys(issueSchema.shape).join(),
    "--",
    `${number}`,
  ];
  const issue = await ghJson(cwd, args, issueSchema, access);
  const text = (raw: string): string => redactText(raw, access).slice(0, MAX_TEXT);
  return {
    id: `${repo ?? ""}#${issue.number}`,
    number: issue.number,
    url: issue.url,
    title: text(issue.title),
    body: text(issue.body),
    state: issue.state.toLowerCase(),
    comments: issue.comments.slice(-MAX_COMMENTS).map(({ body }) => text(body)),
  };
}

/** gh would send GH_ENTERPRISE_TOKEN to any host that a pasted URL names. */
async function requireKnownHost(cwd: string, host: string, access: HostAccess): Promise<void> {
  if (host === "github.com") return;
  const { url } = await ghJson(cwd, ["repo", "view", "--json", "url"], z.object({ url: z.url() }), access);
  if (new URL(url).host !== host)
    throw new UserError(
      `${host} is neither github.com nor this repository's host, so nothing is read from it.`,
    );
}
