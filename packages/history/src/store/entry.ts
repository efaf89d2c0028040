import type { Redacted, Redactor } from "@whytrail/redact";
import { parseObject, repairJson } from "../read/json.ts";
import { normaliseEntry } from "../read/normalise.ts";
import type { ContextEntry } from "../schema.ts";

export const RECORDED_BY = "whytrail";

/** Fields that we make ourselves. A project's `redact.deny` must not be able to break them. */
const NEVER_REDACTED_FIELDS: ReadonlySet<string> = new Set([
  ...["schema_version", "context_id", "created_at", "revised_at", "recorded_by", "commit_sha"],
  ...["Context-Id", "Context-Refs", "supersedes", "reverts", "source", "classification"],
  ...["supersedes_decisions", "standalone", "ref_key"],
]);

/** The entry on one line of a history file, whoever wrote it. */
export function parseEntryLine(line: string): ContextEntry | undefined {
  const fields = parseObject(line) ?? parseObject(repairJson(line));
  const read = fields && normaliseEntry(fields);
  return read && "entry" in read ? read.entry : undefined;
}

export function redactEntry(entry: ContextEntry, redactor: Redactor): Redacted<ContextEntry> {
  return redactor.value(entry, NEVER_REDACTED_FIELDS);
}

export function toEntryLine(entry: Redacted<ContextEntry>): Redacted<string> {
  return JSON.stringify(entry) as Redacted<string>;
}

/** Redacts a stored line. One without a secret keeps its exact bytes. */
export function redactLine(line: string, redactor: Redactor): Redacted<string> {
  const fields = parseObject(line);
  if (!fields) return redactor.text(line);
  const redacted = JSON.stringify(redactor.value(fields, NEVER_REDACTED_FIELDS));
  return (redacted === JSON.stringify(fields) ? line : redacted) as Redacted<string>;
}

export const isOwnEntry = (entry: ContextEntry): boolean => entry.recorded_by === RECORDED_BY;

/** Whether an entry is about the commit that adds it, and not about an earlier one or none. */
export const describesItsCarrier = ({ git, standalone }: ContextEntry): boolean =>
  !git.commit_sha && !standalone;

/** Ids are compared without regard to case, since other tools write UUIDs in capitals. */
export const lowerCaseId = (entry: ContextEntry): string => entry.context_id.toLowerCase();

export function entryIdsOnLines(lines: readonly { entry: ContextEntry | undefined }[]): string[] {
  return lines.flatMap(({ entry }) => (entry ? [lowerCaseId(entry)] : []));
}

export function contextRefs(entry: ContextEntry): string[] {
  return entry.git.trailers["Context-Refs"]?.toLowerCase().split(", ") ?? [];
}

export function revisionTime(entry: ContextEntry): number {
  return Date.parse(entry.revised_at ?? "") || 0;
}

/** A `revised_at` that wins over `entry`, even if this machine's clock is behind the one that wrote it. */
export function nextRevision(entry: ContextEntry, now: Date): string {
  return new Date(Math.max(now.getTime(), revisionTime(entry) + 1)).toISOString();
}

/** The entry with `git.commit_sha` set to `sha`. Pass none when the entry is stored in the commit that it describes. */
export function withCommitSha(entry: ContextEntry, sha: string | undefined): ContextEntry {
  const { branch, trailers } = entry.git;
  return { ...entry, git: sha ? { branch, commit_sha: sha, trailers } : { branch, trailers } };
}
