import { type Findings, withoutRepeatedNotes } from "@whytrail/extract";
import {
  type Bug,
  type ContextEntry,
  contextRefs,
  type Decision,
  nextRevision,
  RECORDED_BY,
  type Source,
  supersededRefs,
  superseding,
  type Test,
} from "@whytrail/history";

/** What is known of a commit without looking at any earlier entry. */
export interface EntryDraft {
  id: string;
  now: Date;
  producer: ContextEntry["producer"];
  branch: string;
  summary: string;
  awaitsMessage?: boolean | undefined;
  files: string[];
  findings: Findings;
  reverts: string[];
}

const DIFF_SOURCES: readonly (Source | undefined)[] = ["comment", "diff"];

function unique<T>(items: readonly T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item, sortKeys), item])).values()];
}

function sortKeys(_key: string, value: unknown): unknown {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

export const isSameEntry = (a: ContextEntry, b: ContextEntry): boolean => unique([a, b]).length === 1;

export function joinFindings(all: readonly Findings[]): Findings {
  return {
    decisions: unique(all.flatMap((findings) => findings.decisions)),
    bugs: unique(all.flatMap((findings) => findings.bugs)),
    tests: unique(all.flatMap((findings) => findings.tests)),
    supersedes: unique(all.flatMap((findings) => findings.supersedes)),
  };
}

/** Drops a bug that is only a `fix` subject when a note tells of a bug, which would otherwise be counted twice. */
function withoutBareFix(bugs: Bug[]): Bug[] {
  const isBare = ({ source, root_cause, fix, lesson }: Bug): boolean =>
    (source === "message" || source === "model") && !root_cause && !fix && !lesson;
  const isNoted = (bug: Bug): boolean =>
    ["note", "run", "model", "conversation"].includes(bug.source ?? "") && !isBare(bug);
  return bugs.some(isNoted) ? bugs.filter((bug) => !isBare(bug)) : bugs;
}

/** A bug that a `fix` subject names, and whose cause is from the commit's files. */
const hasQuotedCause = (part: Decision | Bug): boolean => "root_cause" in part && part.source === "comment";

/** An inherited bug's cause is read from the files again, as a decision or as a newer cause. It is kept once. */
function withoutRepeatedCauses({ decisions, bugs, ...rest }: Findings): Findings {
  const isReplaced = (bug: Bug, at: number): boolean =>
    hasQuotedCause(bug) &&
    bugs.slice(at + 1).some((later) => hasQuotedCause(later) && later.symptom === bug.symptom);
  const kept = bugs.filter((bug, at) => !isReplaced(bug, at));
  const causes = new Set(kept.filter(hasQuotedCause).map(({ root_cause }) => root_cause));
  return {
    ...rest,
    decisions: decisions.filter(({ source, rationale }) => source !== "comment" || !causes.has(rationale)),
    bugs: kept,
  };
}

/** Drops the diff's "not run" record of test files when a real test run was recorded. */
const withoutNotRunTests = (tests: Test[]): Test[] =>
  tests.some(({ command }) => command)
    ? tests.filter(({ command, result }) => command || result !== "not run")
    : tests;

/** The findings that a new revision keeps from an earlier entry: all but those that are read from the commit again. */
export function inheritedFindings(
  entry: ContextEntry,
  keepsMessage: boolean | ((fromMessage: Decision | Bug) => boolean),
): Findings {
  const isKept = (part: Decision | Bug): boolean => {
    if (part.source !== "message" && !hasQuotedCause(part)) return !DIFF_SOURCES.includes(part.source);
    return typeof keepsMessage === "boolean" ? keepsMessage : keepsMessage(part);
  };
  return {
    decisions: entry.decisions.filter(isKept),
    bugs: entry.bugs.filter(isKept),
    tests: entry.tests.filter((test) => !test.files),
    supersedes: supersededRefs(entry),
  };
}

export function newEntry(draft: EntryDraft, refs: readonly string[] = []): ContextEntry {
  const { decisions, bugs, tests, supersedes } = joinFindings([
    withoutRepeatedCauses(withoutRepeatedNotes(draft.findings, draft.summary)),
  ]);
  return {
    schema_version: "1.0.0",
    context_id: draft.id,
    created_at: draft.now.toISOString(),
    recorded_by: RECORDED_BY,
    producer: draft.producer,
    git: {
      branch: draft.branch,
      trailers: { "Context-Id": draft.id, ...(refs.length > 0 && { "Context-Refs": refs.join(", ") }) },
    },
    summary: draft.summary,
    ...(draft.awaitsMessage && { awaits_message: true }),
    decisions,
    bugs: refs.length > 0 ? bugs : withoutBareFix(bugs),
    changes: { files: draft.files },
    tests: withoutNotRunTests(tests),
    ...superseding(supersedes),
    ...(draft.reverts.length > 0 && { reverts: draft.reverts }),
    privacy: { classification: "internal", redactions_applied: true },
  };
}

/** The earlier entry, updated for an amended or rebased commit. The caller sets `revised_at` if anything changed. */
export function refreshedEntry(
  draft: EntryDraft,
  earlier: ContextEntry,
  isWithdrawn: (fromMessage: Decision | Bug) => boolean,
): ContextEntry {
  const isMerged = contextRefs(earlier).length > 0;
  const content = newEntry(
    {
      ...draft,
      id: earlier.context_id,
      findings: joinFindings([
        inheritedFindings(earlier, (fromMessage) => isMerged || !isWithdrawn(fromMessage)),
        draft.findings,
      ]),
      files: isMerged ? unique([...earlier.changes.files, ...draft.files]) : draft.files,
      reverts: unique([...(earlier.reverts ?? []), ...draft.reverts]),
    },
    contextRefs(earlier),
  );
  const { schema_version, context_id, created_at, revised_at, producer, git } = earlier;
  const identity = { schema_version, context_id, created_at, ...(revised_at && { revised_at }) };
  // An entry that replaced others whole still does after a rebase.
  if (!earlier.supersedes_decisions && supersededRefs(content).length === earlier.supersedes?.length)
    delete content.supersedes_decisions;
  return {
    ...identity,
    ...content,
    ...identity,
    producer,
    git: { branch: git.branch, trailers: git.trailers },
  };
}

export function mergedEntry(draft: EntryDraft, originals: readonly ContextEntry[]): ContextEntry {
  const refs = originals.map((entry) => entry.context_id);
  const outside = (ids: string[]): string[] => ids.filter((id) => !refs.includes(id));
  const findings = joinFindings([
    ...originals.map((entry) => inheritedFindings(entry, true)),
    draft.findings,
  ]);
  return newEntry(
    {
      ...draft,
      findings,
      files: unique([...draft.files, ...originals.flatMap((entry) => entry.changes.files)]),
      reverts: outside(unique([...originals.flatMap((entry) => entry.reverts ?? []), ...draft.reverts])),
    },
    refs,
  );
}

/**
 * Completes an `awaits_message` entry with its commit's message. A merged entry takes only the summary, since its
 * originals already gave their findings.
 */
export function completeWithMessage(
  { awaits_message, ...entry }: ContextEntry,
  summary: string,
  fromMessage: Findings,
): ContextEntry {
  if (contextRefs(entry).length > 0) return { ...entry, summary };
  const all = joinFindings([inheritedFindings(entry, true), fromMessage, { ...entry, supersedes: [] }]);
  const { decisions, bugs, tests, supersedes } = withoutRepeatedNotes(all, summary);
  return {
    ...entry,
    summary,
    decisions,
    bugs: withoutBareFix(bugs),
    tests,
    ...(supersedes.length > supersededRefs(entry).length && superseding(supersedes)),
  };
}

/** A new revision of an entry, with more findings. */
export function revisedEntry(entry: ContextEntry, more: Findings, now: Date): ContextEntry {
  const { supersedes, ...parts } = joinFindings([{ ...entry, supersedes: supersededRefs(entry) }, more]);
  return {
    ...entry,
    ...parts,
    ...(more.supersedes.length > 0 && superseding(supersedes)),
    revised_at: nextRevision(entry, now),
  };
}
