import {
  type ContextEntry,
  contextRefs,
  describesItsCarrier,
  isOwnEntry,
  lowerCaseId,
  revisionTime,
} from "@whytrail/history";
import type { HistoryLine } from "./history-delta.ts";

/** A line that the parent does not have: in the commit, or outside it (unstaged, pending or left over). */
export interface FoundLine extends HistoryLine {
  inCommit: boolean;
}

/** An entry that a commit may take as its own. */
export interface EntryCandidate {
  id: string;
  /** Its newest revision. */
  entry: ContextEntry;
  lines: FoundLine[];
  /** The lines of the entries that it was merged from. They go wherever it goes. */
  originals: FoundLine[];
}

/** Groups lines by entry, leaving out entries that describe earlier commits, and those that another refers to. */
export function findEntryCandidates(
  lines: readonly FoundLine[],
  named: ReadonlySet<string>,
): EntryCandidate[] {
  const groups = new Map<string, EntryCandidate>();
  for (const line of lines) {
    if (!line.entry) continue;
    const id = lowerCaseId(line.entry);
    const group = groups.get(id) ?? { id, entry: line.entry, lines: [], originals: [] };
    if (revisionTime(line.entry) > revisionTime(group.entry)) group.entry = line.entry;
    group.lines.push(line);
    groups.set(id, group);
  }
  const eligible = [...groups.values()].filter((group) =>
    group.lines.some(
      ({ entry }) => entry && (isOwnEntry(entry) ? describesItsCarrier(entry) : named.has(group.id)),
    ),
  );
  const referred = new Set(eligible.flatMap((group) => contextRefs(group.entry)));
  const withOriginals = (candidate: EntryCandidate): EntryCandidate => {
    const ids = new Set(contextRefs(candidate.entry));
    // A Set's iterator also visits what is added on the way.
    for (const id of ids) {
      const original = groups.get(id);
      for (const ref of original ? contextRefs(original.entry) : []) ids.add(ref);
    }
    return {
      ...candidate,
      originals: [...ids].flatMap((id) => (id !== candidate.id && groups.get(id)?.lines) || []),
    };
  };
  return eligible
    .filter((group) => !referred.has(group.id))
    .map(withOriginals)
    .sort((a, b) => Date.parse(a.entry.created_at) - Date.parse(b.entry.created_at) || 0);
}

export const isInCommit = (candidate: EntryCandidate): boolean =>
  candidate.lines.some((line) => line.inCommit);

/** Whether any of `paths` is one of `files`, or a folder that holds one. */
export function coversAnyFile(paths: readonly string[], files: ReadonlySet<string>): boolean {
  const holds = (path: string): boolean => {
    const folder = path.endsWith("/") ? path : `${path}/`;
    return paths.length <= 20 && [...files].some((file) => file.startsWith(folder));
  };
  return paths.some((path) => files.has(path)) || paths.some(holds);
}
