import { type Commit, commitMessage } from "@whytrail/git";
import type { Redacted } from "@whytrail/redact";
import { type CommitChanges, extractCommit, type Findings, noFindings } from "../extract/index.ts";
import type { ContextEntry } from "../schema.ts";
import { newId } from "../store/id.ts";
import { isOurs, nextRevision, refsOf } from "../store/record.ts";
import { withoutTrailers } from "../store/trailers.ts";
import { type Candidate, isInCommit } from "./candidates.ts";
import { type Draft, isSameEntry, joinFindings, mergedEntry, newEntry, refreshedEntry } from "./compose.ts";
import type { SealContext } from "./context.ts";
import { readyToStore } from "./limits.ts";
import { NO_AGENT, producerOf } from "./producer.ts";

export interface Subject {
  commit: Commit;
  changes: CommitChanges;
  inherited: readonly Candidate[];
  /** The messages of the commits that it was made from. */
  earlierMessages: readonly string[];
  notes: readonly Findings[];
  reverts: string[];
  /** The id to use if the entry is a new one. */
  freshId?: string | undefined;
}

export interface Description {
  id: string;
  refs: string[];
  /** Absent when the one inherited entry stands as it is. */
  entry?: Redacted<ContextEntry>;
}

/** The entry that a commit should carry: a new one, the inherited one refreshed, or several merged. */
export function describeCommit(context: SealContext, subject: Subject): Description {
  const [only, ...others] = subject.inherited;
  const kept = only && { id: only.entry.context_id, refs: refsOf(only.entry) };
  if (kept && others.length === 0 && !isOurs(only.entry)) return kept;
  const draft = draftOf(context, subject);
  const finished = (entry: ContextEntry): Redacted<ContextEntry> => readyToStore(entry, context.redactor);
  if (!kept) return { id: draft.id, refs: [], entry: finished(newEntry(draft)) };
  if (others.length > 0) {
    const originals = subject.inherited.map((candidate) => candidate.entry);
    const entry = finished(mergedEntry(draft, originals));
    return { id: draft.id, refs: refsOf(entry), entry };
  }
  // A message that was replaced is withdrawn; one that was only reset away still gives the reason.
  const isSilent = !draft.findings.decisions.some((decision) => decision.source === "message");
  const entry = finished(refreshedEntry(draft, only.entry, isSilent && !isInCommit(only)));
  // An unchanged entry keeps its bytes, so that both copies of a cherry-pick merge cleanly on any host.
  if (isSameEntry(entry, only.entry) && only.lines.length === 1) return kept;
  return { ...kept, entry: { ...entry, revised_at: nextRevision(only.entry, context.now) } };
}

export function draftOf(context: SealContext, subject: Subject): Draft {
  const message = withoutTrailers(commitMessage(subject.commit)).trim();
  return {
    id: subject.freshId ?? newId(context.now),
    now: context.now,
    producer: context.namesProducer ? producerOf(process.env, message) : NO_AGENT,
    branch: context.branch,
    // Redacted as a whole, since a secret may run on from the first line.
    summary: context.redactor.text(message).split("\n", 1)[0]?.trim() ?? "",
    files: subject.changes.files.map((file) => file.path),
    findings: joinFindings([...subject.notes, extracted(context, subject, newWords(message, subject))]),
    reverts: subject.reverts,
  };
}

function extracted(context: SealContext, { changes }: Subject, message: string): Findings {
  try {
    return extractCommit({ message, changes }, context.redactor);
  } catch {
    // The summary and the files are still worth keeping.
    return noFindings();
  }
}

/**
 * A squash joins its commits' messages. Read again as one, each commit's reason would be given to the first
 * commit's subject, so only what is new is read; the rest comes with the inherited entries.
 */
function newWords(message: string, { inherited, earlierMessages }: Subject): string {
  if (inherited.length < 2 && !inherited.some(({ entry }) => refsOf(entry).length > 0)) return message;
  const earlier = [...earlierMessages, ...inherited.map(({ entry }) => entry.summary)];
  const said = new Set(earlier.flatMap((text) => text.split("\n").map((line) => line.trim())));
  const [subject = "", ...body] = message.split("\n");
  const added = body.filter((line) => !line.trim() || !said.has(line.trim())).join("\n");
  return said.has(subject.trim()) && !added.trim() ? "" : `${subject}\n${added}`;
}
