import { createHash } from "node:crypto";
import { type CommitChanges, cleanBody, shortenProse, splitLines } from "@whytrail/extract";
import { type Commit, commitMessage } from "@whytrail/git";
import { type ContextEntry, stableId, type WriteContext, withCommitSha } from "@whytrail/history";
import type { Redacted } from "@whytrail/redact";
import { newEntry } from "./compose.ts";
import { draftEntry } from "./describe.ts";
import { redactAndLimit } from "./limits.ts";
import { detectProducer, NO_AGENT } from "./producer.ts";
import { unusedMessageLines } from "./unused-lines.ts";

const MAX_REST_CHARS = 2000;
const LAST_SECOND_OF_9999 = 253_402_300_799;

/** When the change was written, which a rebase keeps. A date that makes no sense counts as 1970. */
export function authorDate(commit: Commit): string {
  const header = commit.headers.find((line) => line.startsWith("author ")) ?? "";
  const seconds = Number(/> +(\d{1,12})(?: \S*)?$/.exec(header)?.[1] ?? 0);
  return new Date(seconds > LAST_SECOND_OF_9999 ? 0 : seconds * 1000).toISOString();
}

/** The id that a commit's entry has while it is only read from git. */
export const idFromCommit = (commit: Commit): string => stableId(commit.oid, authorDate(commit));

/** An id made of what an amend or a rebase keeps: the author, the author date and the title. */
export function lastingId(commit: Commit): string {
  const author = commit.headers.find((line) => line.startsWith("author "))?.split(">", 1)[0];
  const title = commitMessage(commit).trim().split("\n", 1)[0]?.trim();
  return stableId(createHash("sha256").update(`${author}\n${title}`).digest("hex"), authorDate(commit));
}

/** What the hooks would have written, with nothing in it that depends on who stores it, or when, or from which branch. */
export function pastCommitEntry(
  context: WriteContext,
  commit: Commit,
  { id, changes, reverts }: { id: string; changes: CommitChanges; reverts: string[] },
): Redacted<ContextEntry> {
  const draft = draftEntry(
    { ...context, now: new Date(authorDate(commit)), branch: "", namesProducer: false },
    { commit, changes, inherited: [], earlierMessages: [], notes: [], reverts, freshId: id },
  );
  const producer = context.namesProducer ? detectProducer({}, commitMessage(commit)) : NO_AGENT;
  const entry = withCommitSha(newEntry({ ...draft, producer }), commit.oid);
  const rest = restOfMessage(context.redactor.text(commitMessage(commit)), entry);
  return redactAndLimit({ ...entry, ...(rest && { rest_of_message: rest }) }, context.redactor);
}

/**
 * The message's lines that the entry does not hold, so that search still finds them. They are redacted already, so a
 * cut hides no secret.
 */
function restOfMessage(message: string, { summary, decisions, bugs }: ContextEntry): string {
  const body = cleanBody(splitLines(message.trim()).slice(1));
  const kept = JSON.stringify([summary, decisions, bugs]).replace(/\\./g, " ");
  return body.trim() && shortenProse(unusedMessageLines(body.split("\n"), kept), MAX_REST_CHARS);
}
