import { posix } from "node:path";
import { NO_AGENT, newEntry } from "@whytrail/entry-builder";
import { emptyFindings } from "@whytrail/extract";
import { type ContextEntry, type Decision, RECORDED_BY_ADR, withCommitSha } from "@whytrail/history";
import { excerpt } from "@whytrail/system/wording";
import { recordName, recordPath } from "./names.ts";
import type { DecisionRecord } from "./record.ts";
import type { AdrStatus, Reference } from "./status.ts";

export interface IdentifiedRecord extends DecisionRecord {
  path: string;
  id: string;
  createdAt: string;
  /** The commit that added its file. */
  commit: string | undefined;
}

export interface RecordEntry extends ContextEntry {
  /** `text` holds the words of a record that is not in force, so that search still finds them. */
  adr: { status: AdrStatus; text?: string };
}

const LABELS: Record<Exclude<AdrStatus, "accepted">, string> = {
  proposed: "Proposed",
  rejected: "Rejected",
  deprecated: "Deprecated",
  superseded: "Superseded",
  unknown: "Status unknown",
};
const MAX_TEXT = 64 * 1024;

/** An entry for each record, linked by what either side says of superseding. */
export function recordEntries(records: readonly IdentifiedRecord[]): RecordEntry[] {
  const find = referenceResolver(records);
  const replaces = new Map(records.map((record) => [record, new Set(find(record, record.replaces))]));
  for (const old of records) for (const next of find(old, old.replacedBy)) replaces.get(next)?.add(old);
  // What was never adopted has replaced nothing.
  for (const record of records)
    if (["proposed", "rejected", "unknown"].includes(record.status)) replaces.delete(record);
  const replaced = new Set([...replaces.values()].flatMap((olds) => [...olds]));
  return records.map((record) => {
    const supersedes = Array.from(replaces.get(record) ?? [], ({ id }) => id).sort();
    return entryFor(record, supersedes, replaced.has(record));
  });
}

/** A reference counts only when it fits one record; one in the same folder comes first. */
function referenceResolver(records: readonly IdentifiedRecord[]) {
  const byKey = new Map<string | number | undefined, IdentifiedRecord[]>();
  for (const record of records) {
    for (const key of [recordName(record.path).toLowerCase(), record.number])
      if (!byKey.get(key)?.push(record)) byKey.set(key, [record]);
  }
  return (from: IdentifiedRecord, references: readonly Reference[]): IdentifiedRecord[] =>
    references.flatMap((reference) => {
      const key = "name" in reference ? reference.name.toLowerCase() : reference.number;
      const all = (byKey.get(key) ?? []).filter((other) => other !== from);
      const near = all.filter(
        ({ path }) => posix.dirname(recordPath(path)) === posix.dirname(recordPath(from.path)),
      );
      return [near, all].find((found) => found.length === 1) ?? [];
    });
}

function entryFor(record: IdentifiedRecord, supersedes: string[], isReplaced: boolean): RecordEntry {
  const { status, decision } = record;
  // A record holds a decision only if it is accepted, or was and has a known successor. Of an entry's three statuses,
  // `superseded` is the nearest to "not in force", so a proposal is shown with it until it is accepted.
  const decides =
    status === "accepted" || (isReplaced && (status === "superseded" || status === "deprecated"));
  const entry = newEntry({
    id: record.id,
    now: new Date(record.createdAt),
    producer: NO_AGENT,
    branch: "",
    summary: decides ? record.title : `${LABELS[status]}: ${record.title}`,
    files: [record.path],
    findings: { ...emptyFindings(), decisions: decides ? [withinLimit(decision)] : [], supersedes },
    reverts: [],
  });
  return {
    ...withCommitSha(entry, record.commit),
    recorded_by: RECORDED_BY_ADR,
    adr: { status, ...(!decides && { text: excerpt(searchableText(decision), MAX_TEXT) }) },
  };
}

/** A decision over the entry's limit would be dropped whole. */
function withinLimit(decision: Decision): Decision {
  if (JSON.stringify(decision).length <= MAX_TEXT) return decision;
  return JSON.parse(JSON.stringify(decision), (key, value) => {
    if (typeof value === "string") return excerpt(value, key === "rationale" ? MAX_TEXT / 2 : 400);
    return Array.isArray(value) ? value.slice(0, 20) : value;
  });
}

function searchableText({ rationale, rejected_alternatives, tradeoffs, side_effects }: Decision): string {
  const options = rejected_alternatives.map(({ option, reason }) => `${option} ${reason}`.trim());
  return [rationale, ...options, ...tradeoffs, ...side_effects].filter(Boolean).join("\n");
}
