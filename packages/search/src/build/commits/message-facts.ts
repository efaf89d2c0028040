import { revertedShas } from "@whytrail/extract";
import type { MentionKind } from "../../db/schema.ts";
import { shortHash } from "../short-hash.ts";

export interface MessageFacts {
  /** A hash of the title, without a pull request's number. */
  title: string;
  pr: number | null;
  ids: Map<string, MentionKind>;
  /** `sha:…`, `pr:…` or `title:…`. */
  reverts: string[];
}

const ID = /(?<![\w-])[0-9a-f]{8}(?:(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?![\w-])/gi;
/** Most messages fail this, at a fraction of what the patterns below cost. */
const MAY_HAVE_ID = /[0-9a-f]{8}|context-/i;
const ID_LINE = /\bContext-(Id|Refs)\*{0,2}[:：]\*{0,2}(.*)/gi;
const POINTS_ELSEWHERE = /^[\s*>-]{0,8}(?:supersedes|reverts|replaces|取代)\*{0,2}[:：].*/gim;
const PR_IN_TITLE =
  /\(#(\d{1,9})\)$|^Merge pull request #(\d{1,9})\b|^Merged PR (\d{1,9}):|\(pull request #(\d{1,9})\)/;
const PR_IN_BODY = /^See merge request \S*!(\d{1,9})$/m;

/** What links a commit to entries and to other commits. Ids count anywhere: git's trailer parser misses many. */
export function readMessage(message: string): MessageFacts {
  const title = (message.trimStart().split("\n", 1)[0] ?? "").trim();
  const pr = (
    PR_IN_TITLE.exec(title) ?? (message.includes("See merge request") ? PR_IN_BODY.exec(message) : null)
  )
    ?.slice(1)
    .find(Boolean);
  const ids = new Map<string, MentionKind>();
  const own = MAY_HAVE_ID.test(message) ? message.replace(POINTS_ELSEWHERE, "") : "";
  for (const [id] of own.matchAll(ID)) ids.set(id.toLowerCase(), "text");
  for (const [, label = "", rest = ""] of own.matchAll(ID_LINE)) {
    const named = rest.toLowerCase().match(/[\w-]+(?:[.:/][\w-]+)*/g) ?? [];
    if (label.toLowerCase() === "id") for (const id of named.slice(0, 1)) ids.set(id, "trailer");
    else for (const id of named) if (!ids.has(id)) ids.set(id, "text");
  }
  return { title: titleHash(title), pr: pr ? Number(pr) : null, ids, reverts: readReverts(title, message) };
}

export function titleHash(title: string): string {
  return shortHash(title.replace(/ \(#\d+\)$/, "")).slice(0, 12);
}

function readReverts(title: string, message: string): string[] {
  if (!/revert/i.test(message)) return [];
  const refs = revertedShas(message).map((sha) => `sha:${sha}`);
  const quoted = /^(?:Revert|revert:) "(.+)"(?: \(#\d+\))?$/.exec(title)?.[1];
  if (!quoted) return refs;
  const pr = /^Reverts [\w./-]*#(\d{1,9})\b/m.exec(message)?.[1] ?? /\(#(\d{1,9})\)$/.exec(quoted)?.[1];
  return [...refs, ...(pr ? [`pr:${pr}`] : []), `title:${titleHash(quoted)}`];
}
