import { emptyFindings } from "@whytrail/extract";
import { gitRecords, type Repo, readHeadOid } from "@whytrail/git";
import {
  type Bug,
  belongsToWorktree,
  type ContextEntry,
  type Decision,
  isLeftoverWaiting,
  type Leftover,
  leftoverFolder,
  lowerCaseId,
  type Pending,
  parseEntryLine,
  pendingFolder,
  pendingWithNotes,
  projectRedactor,
  redactLine,
  storedRevisions,
} from "@whytrail/history";
import { fingerprint } from "./fingerprint.ts";
import { uncommittedFiles } from "./git/changed-files.ts";
import { allStashes, stashedChanges } from "./git/stashes.ts";
import type { StrandedNote } from "./types.ts";

const noteIdOf = (leftover: string): string => `${fingerprint(leftover)}-undone`;

/** A leftover or a pending record. */
type EntryRecord = Pick<Leftover, "name" | "lines">;

const allEntryRecords = (repo: Repo): EntryRecord[] => [
  ...leftoverFolder.read(repo).records,
  ...pendingWithNotes(repo),
];

/** The pending entries whose commit no branch, tag or worktree has any more. */
async function unreachablePending(repo: Repo): Promise<Pending[]> {
  const unreached: Pending[] = [];
  for (const record of pendingWithNotes(repo)) {
    const args = ["rev-list", "-1", record.commit, "--not", "--all", "--"];
    // Git fails on a commit that it has pruned.
    if ((await gitRecords(repo.root, args).catch(() => [record.commit])).length > 0) unreached.push(record);
  }
  return unreached;
}

/** The entries that no commit is expected to take: they have stopped waiting, or their commit and its work are gone. */
export async function abandonedEntries(repo: Repo): Promise<EntryRecord[]> {
  const all = leftoverFolder.read(repo).records;
  const expired = all.filter((leftover) => !isLeftoverWaiting(leftover, new Date()));
  const waiting = [
    ...all.filter((leftover) => !expired.includes(leftover) && belongsToWorktree(repo, leftover)),
    ...(await unreachablePending(repo)),
  ];
  if (undoneNotes(repo, waiting).length === 0) return expired;
  const inHand = [...(await uncommittedFiles(repo)), ...(await stashedChanges(repo, await allStashes(repo)))];
  const redactor = projectRedactor(repo);
  const paths = new Set<string>(inHand.map(({ path }) => redactor.text(path)));
  const head = await readHeadOid(repo);
  const entriesOf = ({ lines }: EntryRecord): ContextEntry[] =>
    lines.flatMap((line) => parseEntryLine(line) ?? []);
  const ids = waiting.flatMap(entriesOf).map(lowerCaseId);
  // The undone commit itself may have come back.
  const stored = head ? await storedRevisions(repo.root, head, ids) : new Map();
  const isGone = (record: EntryRecord): boolean =>
    !entriesOf(record).every((entry) => stored.has(lowerCaseId(entry))) &&
    !entriesOf(record).some(({ changes }) => changes.files.some((path) => paths.has(path)));
  return [...expired, ...waiting.filter(isGone)];
}

/**
 * Turns the entries of undone commits back into notes, one each, with only the decisions and bugs that came from notes.
 */
export function undoneNotes(repo: Repo, records = allEntryRecords(repo)): StrandedNote[] {
  return records.flatMap(({ name, lines }): StrandedNote[] => {
    const redactor = projectRedactor(repo);
    const entries = lines.flatMap((line) => parseEntryLine(redactLine(line, redactor)) ?? []);
    const decisions = fromNotes(entries.flatMap((entry) => entry.decisions));
    const bugs = fromNotes(entries.flatMap((entry) => entry.bugs));
    const [entry] = entries;
    if (!entry || decisions.length + bugs.length === 0) return [];
    const files = [...new Set([...decisions, ...bugs].flatMap((item) => item.files ?? []))];
    const text = [...decisions.map(decisionText), ...bugs.map(bugText)].join("\n");
    const findings = { ...emptyFindings(), decisions, bugs };
    return [
      {
        id: noteIdOf(name),
        branch: entry.git.branch,
        time: entry.created_at,
        text,
        files,
        findings,
        gone: "commit",
      },
    ];
  });
}

/** False when no such entry is left over. */
export function removeUndone(repo: Repo, id: string): boolean {
  const found = id.endsWith("-undone") && allEntryRecords(repo).find(({ name }) => noteIdOf(name) === id);
  if (found) ("commit" in found ? pendingFolder : leftoverFolder).remove(repo, found.name);
  return Boolean(found);
}

/** An entry that merges others repeats what they hold. */
function fromNotes<T extends Decision | Bug>(items: readonly T[]): T[] {
  const noted = items.filter(({ source }) => source === "note");
  return [...new Map(noted.map((item) => [JSON.stringify(item), item])).values()];
}

function decisionText({ title, rationale, rejected_alternatives, risk }: Decision): string {
  const rejected = rejected_alternatives.map(({ option, reason }) =>
    reason ? `${option} | ${reason}` : option,
  );
  return labelled({ Decision: title, Alternatives: rejected.join(", "), Reason: rationale, Risk: risk });
}

function bugText({ symptom, root_cause, fix, lesson }: Bug): string {
  return labelled({ Bug: symptom, "Root cause": root_cause, Fix: fix, Lesson: lesson });
}

function labelled(fields: Record<string, string | undefined>): string {
  return Object.entries(fields)
    .flatMap(([label, value]) => (value ? `**${label}**: ${value}` : []))
    .join("\n");
}
