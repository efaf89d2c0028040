import {
  type Bug,
  type ContextEntry,
  type Decision,
  jsonByteLength,
  MAX_ENTRY_BYTES,
  redactEntry,
} from "@whytrail/history";
import type { Redacted, Redactor } from "@whytrail/redact";

const MAX_FILES = 1000;
const MAX_SUMMARY_CHARS = 1000;
const MAX_MESSAGE_FIELD_CHARS = 16 * 1024;

function clip(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** An entry redacted, and within the limits. */
export function redactAndLimit(entry: ContextEntry, redactor: Redactor): Redacted<ContextEntry> {
  return withTextLimit(redactEntry(withFileLimit(entry), redactor));
}

function withFileLimit(entry: ContextEntry): ContextEntry {
  const { files } = entry.changes;
  if (files.length <= MAX_FILES) return entry;
  return { ...entry, changes: { files: files.slice(0, MAX_FILES), file_count: files.length } };
}

/**
 * Cuts an entry to the text limit. It must be redacted first, since a cut can leave a secret unrecognisable. Findings
 * from the message and the diff, which git still holds, are dropped before any note. A commit takes only the notes
 * that fit, so only an entry merged from several can lose one here, and its originals keep it.
 */
function withTextLimit(entry: Redacted<ContextEntry>): Redacted<ContextEntry> {
  const summary = clip(entry.summary, MAX_SUMMARY_CHARS);
  if (jsonByteLength([entry.decisions, entry.bugs, entry.tests]) <= MAX_ENTRY_BYTES)
    return { ...entry, summary };
  const isNote = (part: Decision | Bug): boolean =>
    !["message", "comment", "diff"].includes(part.source ?? "");
  const clipped = <T extends Decision | Bug>(part: T): T =>
    isNote(part)
      ? part
      : JSON.parse(JSON.stringify(part), (_key, value) =>
          typeof value === "string" ? clip(value, MAX_MESSAGE_FIELD_CHARS) : value,
        );
  const [decisions, bugs] = [entry.decisions.map(clipped), entry.bugs.map(clipped)];
  const parts = [...bugs, ...decisions];
  const kept = new Set<unknown>();
  let room = MAX_ENTRY_BYTES - 16;
  for (const part of [...parts.filter(isNote), ...parts.filter((other) => !isNote(other)), ...entry.tests]) {
    if (jsonByteLength(part) >= room) continue;
    room -= jsonByteLength(part) + 1;
    kept.add(part);
  }
  const fitting = <T>(items: T[]): T[] => items.filter((item) => kept.has(item));
  return {
    ...entry,
    summary,
    decisions: fitting(decisions),
    bugs: fitting(bugs),
    tests: fitting(entry.tests),
  };
}
