import { revertedShas } from "@whytrail/extract";
import type { MentionKind } from "../../db/schema.ts";

export interface MessageFacts {
  /** A hash of the title, without a pull request's number. */
  title: number;
  pr: number | null;
  ids: ReadonlyMap<string, MentionKind>;
  /** `sha:…`, `pr:…` or `title:…`. */
  reverts: string[];
}

const ID = /(?<![\w-])[0-9a-f]{8}(?:(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})?(?![\w-])/gi;
const ID_LABEL = /context-/i;
const ID_LINE = /\bContext-(Id|Refs)\*{0,2}[:：]\*{0,2}(.*)/gi;
const POINTS_ELSEWHERE = /^[\s*>-]{0,8}(?:supersedes|reverts|replaces|取代)\*{0,2}[:：].*/gim;
const NO_IDS: MessageFacts["ids"] = new Map();
const PR_IN_TITLE =
  /\(#(\d{1,9})\)$|^Merge pull request #(\d{1,9})\b|^Merged PR (\d{1,9}):|\(pull request #(\d{1,9})\)/;
const PR_IN_BODY = /^See merge request \S*!(\d{1,9})$/m;

/** What links a commit to entries and to other commits. Ids count anywhere: git's trailer parser misses many. */
export function readMessage(message: string): MessageFacts {
  const text = message.trimStart();
  const title = text.slice(0, text.includes("\n") ? text.indexOf("\n") : undefined).trim();
  const pr = (
    PR_IN_TITLE.exec(title) ?? (message.includes("See merge request") ? PR_IN_BODY.exec(message) : null)
  )
    ?.slice(1)
    .find(Boolean);
  const mayHaveId = hasEightDigits(message) || ID_LABEL.test(message);
  return {
    title: titleHash(title),
    pr: pr ? Number(pr) : null,
    ids: mayHaveId ? readIds(message) : NO_IDS,
    reverts: readReverts(title, message),
  };
}

const isHexDigit = (code: number): boolean =>
  (code >= 48 && code <= 57) || ((code | 32) >= 97 && (code | 32) <= 102);

/** Whether a run of hex digits is eight long. Unlike a pattern, it looks only at every eighth character. */
function hasEightDigits(text: string): boolean {
  for (let at = 7; at < text.length; at += 8) {
    if (!isHexDigit(text.charCodeAt(at))) continue;
    let start = at;
    while (start > 0 && isHexDigit(text.charCodeAt(start - 1))) start--;
    while (at < text.length && isHexDigit(text.charCodeAt(at))) at++;
    if (at - start === 8) return true;
  }
  return false;
}

function readIds(message: string): Map<string, MentionKind> {
  const ids = new Map<string, MentionKind>();
  const own = message.replace(POINTS_ELSEWHERE, "");
  for (const [id] of own.matchAll(ID)) ids.set(id.toLowerCase(), "text");
  for (const [, label = "", rest = ""] of own.matchAll(ID_LINE)) {
    const named = rest.toLowerCase().match(/[\w-]+(?:[.:/][\w-]+)*/g) ?? [];
    if (label.toLowerCase() === "id") for (const id of named.slice(0, 1)) ids.set(id, "trailer");
    else for (const id of named) if (!ids.has(id)) ids.set(id, "text");
  }
  return ids;
}

/** 53 bits, from two multiplying hashes. Every commit needs one, and starting a SHA-256 takes ten times as long. */
export function titleHash(title: string): number {
  const text = title.endsWith(")") ? title.replace(/ \(#\d+\)$/, "") : title;
  let [low, high] = [1, 2];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ (low >>> 15) ^ text.charCodeAt(at), 0x9e3779b1);
    high = Math.imul(high ^ (high >>> 13) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function readReverts(title: string, message: string): string[] {
  if (!/revert/i.test(message)) return [];
  const refs = revertedShas(message).map((sha) => `sha:${sha}`);
  const named = /^revert(?:ed)?(?::? "(.+)"|: (.+?))(?: \(#\d+\))?$/i.exec(title);
  const quoted = named?.[1] ?? named?.[2];
  if (!quoted) return refs;
  const pr = /^Reverts [\w./-]*#(\d{1,9})\b/m.exec(message)?.[1] ?? /\(#(\d{1,9})\)$/.exec(quoted)?.[1];
  return [...refs, ...(pr ? [`pr:${pr}`] : []), `title:${titleHash(quoted)}`];
}
