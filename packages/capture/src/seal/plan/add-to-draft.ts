import type { CommitDescription } from "@whytrail/entry-builder";
import { type HistoryDraft, parseEntryLine, redactLine, toEntryLine } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { EntryCandidate, FoundLine } from "./candidates.ts";

export const candidateLines = (candidate: EntryCandidate): FoundLine[] => [
  ...candidate.originals,
  ...candidate.lines,
];

/** The inherited lines that stay beside the described entry: all but the revisions that it replaces. */
export function linesKept(inherited: readonly EntryCandidate[], description: CommitDescription): FoundLine[] {
  const isReplaced = (candidate: EntryCandidate): boolean =>
    description.entry !== undefined && candidate.entry.context_id === description.id;
  return inherited.flatMap((candidate) =>
    isReplaced(candidate) ? candidate.originals : candidateLines(candidate),
  );
}

/** Puts a commit's entry into its draft. */
export async function addEntryToDraft(
  draft: HistoryDraft,
  inherited: readonly EntryCandidate[],
  description: CommitDescription,
  redactor: Redactor,
): Promise<void> {
  const kept = new Set(linesKept(inherited, description));
  await draft.remove(inherited.flatMap(candidateLines).filter((line) => line.inCommit && !kept.has(line)));
  const inside = new Set([...kept].filter((line) => line.inCommit).map((line) => line.text));
  const outside = [...kept].filter(({ text }) => !inside.has(text));
  // A line without a path waited in the git directory, and the project may have denied more since it was written.
  const brought = [...new Set(outside.map(({ path, text }) => (path ? text : redactLine(text, redactor))))];
  const { entry } = description;
  // Reading the new line back would cost every commit a millisecond.
  await draft.add(entry ? [...brought, toEntryLine(entry)] : brought, false, (line) =>
    brought.includes(line) ? parseEntryLine(line) : entry,
  );
}
