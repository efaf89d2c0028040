import {
  type CommitChanges,
  comparableText,
  emptyFindings,
  extractCommit,
  type Findings,
} from "@whytrail/extract";
import { type Commit, commitMessage } from "@whytrail/git";
import {
  type Bug,
  type ContextEntry,
  contextRefs,
  type Decision,
  isOwnEntry,
  newId,
  nextRevision,
  WORKFLOWS_DIR,
  type WriteContext,
  withoutTrailers,
} from "@whytrail/history";
import type { Redacted } from "@whytrail/redact";
import { counted } from "@whytrail/system/wording";
import {
  type EntryDraft,
  isSameEntry,
  joinFindings,
  mergedEntry,
  newEntry,
  refreshedEntry,
} from "./compose.ts";
import { redactAndLimit } from "./limits.ts";
import { detectProducer, NO_AGENT } from "./producer.ts";

/** An entry that a commit inherits, as through an amend or a squash, and each line that holds a revision of it. */
interface Inherited {
  entry: ContextEntry;
  lines: readonly { inCommit: boolean }[];
}

/** What an entry is made from, besides its commit. */
export interface EntrySources {
  inherited: readonly Inherited[];
  /** The messages of the commits that it was made from, redacted. */
  earlierMessages: readonly string[];
  notes: readonly Findings[];
  reverts: string[];
  /** The id to use if the entry is a new one. */
  freshId?: string | undefined;
  isPick?: boolean;
}

export interface CommitToDescribe extends EntrySources {
  commit: Commit;
  changes: CommitChanges;
  /** Its message is not known yet. */
  awaitsMessage?: boolean;
}

export interface CommitDescription {
  id: string;
  refs: string[];
  /** Absent when the commit inherits a single entry that needs no change. */
  entry?: Redacted<ContextEntry>;
}

/** The entry that a commit should carry: a new one, the inherited one refreshed, or several merged. */
export function describeCommit(context: WriteContext, subject: CommitToDescribe): CommitDescription {
  const [only, ...others] = subject.inherited;
  const kept = only && { id: only.entry.context_id, refs: contextRefs(only.entry) };
  if (kept && others.length === 0 && !isOwnEntry(only.entry)) return kept;
  const draft = draftEntry(context, subject);
  const finished = (entry: ContextEntry): Redacted<ContextEntry> => redactAndLimit(entry, context.redactor);
  if (!kept) return { id: draft.id, refs: [], entry: finished(newEntry(draft)) };
  if (others.length > 0) {
    const originals = subject.inherited.map((candidate) => candidate.entry);
    const entry = finished(mergedEntry(draft, originals));
    return { id: draft.id, refs: contextRefs(entry), entry };
  }
  if (subject.isPick && isUnchangedCherryPick(subject, draft, only)) return kept;
  const entry = finished(refreshedEntry(draft, only.entry, withdrawnFindingTest(subject, draft, only.entry)));
  // An unchanged entry keeps its bytes, so that both copies of a cherry-pick merge cleanly on any host.
  if (isSameEntry(entry, only.entry) && only.lines.length === 1) return kept;
  return { ...kept, entry: { ...entry, revised_at: nextRevision(only.entry, context.now) } };
}

/**
 * Whether a cherry-pick changed nothing that its entry tells. It then gets no new revision, which after a merge would
 * hide what the original's entry has gained since.
 */
function isUnchangedCherryPick(
  { notes, earlierMessages: [earlier = ""] }: CommitToDescribe,
  draft: EntryDraft,
  only: Inherited,
): boolean {
  const hasSameSubject = draft.awaitsMessage || draft.summary === subjectLine(earlier);
  const hasSameFiles = draft.files.every((file) => only.entry.changes.files.includes(file));
  return notes.length === 0 && only.lines.some((line) => line.inCommit) && hasSameSubject && hasSameFiles;
}

const subjectLine = (message: string): string =>
  withoutTrailers(message).trim().split("\n", 1)[0]?.trim() ?? "";

/** Whether an entry was made from this message, rather than brought along by a host's squash. */
export function isAboutMessage(
  { redactor }: Pick<WriteContext, "redactor">,
  entry: ContextEntry,
  message: string,
): boolean {
  return hasSubject(entry, redactor.text(message));
}

// Only the start is compared, since a long summary is cut.
const hasSubject = ({ summary }: ContextEntry, message: string): boolean =>
  subjectLine(message).slice(0, 200) === summary.slice(0, 200);

/**
 * Returns a test for findings to drop: those from a message that has been replaced. After a reset there is no earlier
 * message, so they stay unless the new message gives a decision.
 */
function withdrawnFindingTest(
  { earlierMessages }: CommitToDescribe,
  draft: EntryDraft,
  entry: ContextEntry,
): (said: Decision | Bug) => boolean {
  if (earlierMessages.length === 0)
    return () => draft.findings.decisions.some(({ source }) => source === "message");
  const replaced = earlierMessages.filter((message) => hasSubject(entry, message)).map(comparableText);
  return (said) => {
    const texts = "title" in said ? [said.rationale, said.title] : [said.root_cause, said.symptom];
    const starts = texts.filter(Boolean).map((text) => comparableText(text).slice(0, 20));
    return replaced.some((message) => starts.some((start) => message.includes(start)));
  };
}

/** A stand-in summary, for an entry that is made before its commit's message is known. */
function summaryOfFiles(files: readonly string[]): string {
  if (files.length === 0) return "Change no files";
  return `Change ${files[0]}${files.length > 1 ? ` and ${counted(files.length - 1, "more file")}` : ""}`;
}

/** Puts a workflow's documents last, since lists show only an entry's first few files. */
function workflowFilesLast(files: readonly string[]): string[] {
  const rank = (file: string): number => Number(file.startsWith(`${WORKFLOWS_DIR}/`));
  return [...files].sort((a, b) => rank(a) - rank(b));
}

export function draftEntry(context: WriteContext, subject: CommitToDescribe): EntryDraft {
  const message = withoutTrailers(commitMessage(subject.commit)).trim();
  const files = workflowFilesLast(subject.changes.files.map((file) => file.path));
  return {
    id: subject.freshId ?? newId(context.now),
    now: context.now,
    producer: context.namesProducer ? detectProducer(process.env, message) : NO_AGENT,
    branch: context.branch,
    // Redacted as a whole, since a secret may run on from the first line.
    summary: subject.awaitsMessage ? summaryOfFiles(files) : subjectLine(context.redactor.text(message)),
    awaitsMessage: subject.awaitsMessage,
    files,
    findings: joinFindings([
      ...subject.notes,
      tryExtract(context, subject, withoutSquashedMessages(message, subject)),
    ]),
    reverts: subject.reverts,
  };
}

function tryExtract(context: WriteContext, { changes }: CommitToDescribe, message: string): Findings {
  try {
    return extractCommit({ message, changes }, context.redactor);
  } catch {
    // The summary and the files are still worth keeping.
    return emptyFindings();
  }
}

/**
 * A squash joins its commits' messages. Read again as one, each commit's reason would be given to the first
 * commit's subject, so only what is new is read; the rest comes with the inherited entries.
 */
function withoutSquashedMessages(message: string, { inherited, earlierMessages }: CommitToDescribe): string {
  if (inherited.length < 2 && !inherited.some(({ entry }) => contextRefs(entry).length > 0)) return message;
  const earlier = [...earlierMessages, ...inherited.map(({ entry }) => entry.summary)];
  const said = new Set(earlier.flatMap((text) => text.split("\n").map((line) => line.trim())));
  const [subject = "", ...body] = message.split("\n");
  const added = body.filter((line) => !line.trim() || !said.has(line.trim())).join("\n");
  return said.has(subject.trim()) && !added.trim() ? "" : `${subject}\n${added}`;
}
