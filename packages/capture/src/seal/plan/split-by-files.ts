import { inheritedFindings, newEntry } from "@whytrail/entry-builder";
import {
  type Bug,
  type ContextEntry,
  type Decision,
  isOwnEntry,
  newId,
  type WriteContext,
} from "@whytrail/history";
import { consumedWork } from "../../notes/storage/consumed.ts";
import { coversAnyFile, type EntryCandidate } from "./candidates.ts";

/**
 * When an undone commit is made again in parts, a note about certain files follows those files. This splits a candidate
 * into what this commit takes and a new entry that waits for the other files.
 */
export function splitByFiles(
  { repo, redactor, now }: WriteContext,
  candidate: EntryCandidate,
  files: ReadonlySet<string>,
): { taken: EntryCandidate; remainder?: ContextEntry } {
  const { entry } = candidate;
  const rest = entry.changes.files.filter((file) => !files.has(file));
  const restSet = new Set(rest);
  if (rest.length === 0) return { taken: candidate };
  const workOf = consumedWork(repo, redactor);
  const filesOf = (part: Decision | Bug): string[] => part.files ?? workOf(part) ?? [];
  const waits = (part: Decision | Bug): boolean =>
    !coversAnyFile(filesOf(part), files) && coversAnyFile(filesOf(part), restSet);
  const notes = inheritedFindings(entry, false);
  const [decisions, bugs] = [notes.decisions.filter(waits), notes.bugs.filter(waits)];
  if (!isOwnEntry(entry) || decisions.length + bugs.length === 0) return { taken: candidate };
  const about = [...decisions, ...bugs].flatMap(filesOf);
  const remainder = newEntry({
    id: newId(now),
    now,
    producer: entry.producer,
    branch: entry.git.branch,
    summary: entry.summary,
    files: rest.filter((file) => coversAnyFile(about, new Set([file]))),
    findings: { decisions, bugs, tests: [], supersedes: [] },
    reverts: [],
  });
  const staying = <T extends Decision | Bug>(parts: T[]): T[] => parts.filter((part) => !waits(part));
  const taken = { ...entry, decisions: staying(entry.decisions), bugs: staying(entry.bugs) };
  return { taken: { ...candidate, entry: taken }, remainder };
}
