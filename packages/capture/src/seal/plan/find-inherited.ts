import { isAboutMessage } from "@whytrail/entry-builder";
import { readChangesToExtract } from "@whytrail/extract";
import { type Commit, commitMessage } from "@whytrail/git";
import {
  ARCHIVES_DIR,
  belongsToWorktree,
  describesItsCarrier,
  entryIdsOnLines,
  isLeftoverWaiting,
  isOwnEntry,
  leftoverFolder,
  lowerCaseId,
  type Pending,
  parseEntryLine,
  readTrailers,
  storedEntries,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import type { CommitCircumstances } from "../git/circumstances.ts";
import {
  coversAnyFile,
  type EntryCandidate,
  type FoundLine,
  findEntryCandidates,
  isInCommit,
} from "./candidates.ts";
import { chooseInherited, type Inheritance, type Origin } from "./choose-inherited.ts";
import { findDiscarded } from "./discarded.ts";
import { type HistoryLine, historyDelta } from "./history-delta.ts";

export interface InheritanceInput {
  head: Commit;
  situation: CommitCircumstances;
  files: ReadonlySet<string>;
  added: readonly HistoryLine[];
  unstaged: readonly HistoryLine[];
  /** The pending records of commits that this one replaces. */
  replaced: readonly Pending[];
}

export interface FoundInheritance extends Inheritance {
  /** The leftovers whose work is gone, and which no later commit may take. */
  discarded: EntryCandidate[];
}

/**
 * Finds the existing entries that a new commit takes over, as after an amend, a pick or a reset. They may be staged,
 * unstaged, pending, or left over from an undone commit.
 */
export async function findInheritance(
  context: WriteContext,
  sources: InheritanceInput,
): Promise<FoundInheritance> {
  const { head, situation, files } = sources;
  const messages = [head, situation.replaced].map((commit) => (commit ? commitMessage(commit) : ""));
  const pending = ownPendingLines(sources.replaced);
  // A commit whose entry is pending may have no trailer. After a reset, only its files can tell.
  const isCertain = situation.replaced || situation.picked || situation.squashed;
  const named = new Set([
    ...readTrailers(messages.join("\n")).ids,
    ...(isCertain ? entryIdsOnLines(pending) : []),
  ]);
  const sinceReplaced =
    situation.replaced && (await historyDelta(context.store, situation.replaced.tree, head.tree));
  // `reset HEAD^ -- .` before an amend takes the entry out of the index with all the rest.
  const unstagedOwn = (sinceReplaced?.removed ?? []).filter(
    ({ entry }) =>
      entry &&
      isOwnEntry(entry) &&
      named.has(lowerCaseId(entry)) &&
      !entryIdsOnLines(sources.added).includes(lowerCaseId(entry)),
  );
  const lines: FoundLine[] = [
    ...sources.added.map((line) => ({ ...line, inCommit: true })),
    ...[...sources.unstaged, ...unstagedOwn, ...pending, ...storedLeftovers(context, files)].map((line) => ({
      ...line,
      inCommit: false,
    })),
  ];
  const candidates = await withoutParentsEntries(context, findEntryCandidates(lines, named), sources);
  if (candidates.length === 0) return { inherited: [], leftovers: [], discarded: [] };
  const origin = await readOrigin(context, sources, named, candidates, sinceReplaced?.added ?? []);
  const { inherited, leftovers } = chooseInherited(candidates, origin);
  const isByFilesAlone = (candidate: EntryCandidate): boolean =>
    !named.has(candidate.id) &&
    (origin.kind === "new" || !isInCommit(candidate)) &&
    coversAnyFile(candidate.entry.changes.files, files);
  // This check may fail, as when git has pruned the undone commit. Nothing counts as discarded then.
  const discarded = await findDiscarded(context, inherited.filter(isByFilesAlone), files).catch(
    (): EntryCandidate[] => [],
  );
  return {
    inherited: inherited.filter((candidate) => !discarded.includes(candidate)),
    leftovers: [...leftovers, ...discarded],
    discarded,
  };
}

/**
 * Whether a line is an entry that `squash` wrote, or that an undone commit carried for an earlier one or for none.
 * Archives do not count: the user commits imports.
 */
export function describesEarlierCommit({ entry, path }: HistoryLine): boolean {
  return Boolean(
    entry && isOwnEntry(entry) && !describesItsCarrier(entry) && !path.startsWith(`${ARCHIVES_DIR}/`),
  );
}

export const describesCommit = (text: string, commit: string): boolean =>
  parseEntryLine(text)?.git.commit_sha === commit;

export function ownPendingLines(
  replaced: readonly { commit: string; lines: readonly string[] }[],
): HistoryLine[] {
  return replaced.flatMap(({ commit, lines }) =>
    lines.flatMap((text) => {
      const pending = describesCommit(text, commit) && parseEntryLine(text);
      const entry = pending && withCommitSha(pending, undefined);
      return entry ? [{ path: "", text: JSON.stringify(entry), entry }] : [];
    }),
  );
}

function storedLeftovers({ repo, now }: WriteContext, files: ReadonlySet<string>): HistoryLine[] {
  return leftoverFolder.read(repo).records.flatMap((leftover) => {
    const lines =
      isLeftoverWaiting(leftover, now) && belongsToWorktree(repo, leftover)
        ? leftover.lines.map((text) => ({ path: "", text, entry: parseEntryLine(text) }))
        : [];
    return lines.some(({ entry }) => coversAnyFile(entry?.changes.files ?? [], files)) ? lines : [];
  });
}

async function withoutParentsEntries(
  context: WriteContext,
  candidates: EntryCandidate[],
  sources: InheritanceInput,
): Promise<EntryCandidate[]> {
  const [parent] = sources.head.parents;
  const { replaced } = sources.situation;
  // The amended commit's entry cannot be in this same parent, so a plain amend needs no search.
  const known = replaced ? readTrailers(commitMessage(replaced)).ids : [];
  const isKnown = (candidate: EntryCandidate): boolean =>
    known.includes(candidate.id) && isInCommit(candidate);
  const doubtful = candidates.filter((candidate) => !isKnown(candidate)).map((candidate) => candidate.id);
  const taken = new Set(
    (parent ? await storedEntries(context.repo.root, parent, doubtful) : []).map(lowerCaseId),
  );
  return candidates.filter((candidate) => !taken.has(candidate.id));
}

async function readOrigin(
  context: WriteContext,
  { head, situation, files }: InheritanceInput,
  named: ReadonlySet<string>,
  candidates: readonly EntryCandidate[],
  arrived: readonly HistoryLine[],
): Promise<Origin> {
  const { repo, store } = context;
  const { replaced, undone } = situation;
  const source = replaced ?? situation.picked;
  const isSourcesOwn = ({ entry }: EntryCandidate): boolean =>
    source !== undefined &&
    (entry.awaits_message === true || isAboutMessage(context, entry, commitMessage(source)));
  const origin = { named, files, isSourcesOwn, isRoot: head.parents.length === 0 };
  if (situation.squashed) return { ...origin, kind: "squash" };
  if (situation.picked) return { ...origin, kind: "replay" };
  if (replaced) return { ...origin, kind: "amend", arrived: new Set(entryIdsOnLines(arrived)) };
  if (situation.reverted.length > 0 && !undone) return { ...origin, kind: "revert" };
  const isInDoubt = (candidate: EntryCandidate): boolean =>
    isInCommit(candidate) && !coversAnyFile(candidate.entry.changes.files, files);
  if (!undone || candidates.length < 2 || !candidates.some(isInDoubt)) return { ...origin, kind: "new" };
  const since = await readChangesToExtract(repo, store.reader, undone.oid, head.oid);
  return { ...origin, kind: "new", differsFromUndone: changedPaths(since.files) };
}

export function changedPaths(files: readonly { path: string; oldPath?: string }[]): Set<string> {
  return new Set(files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path])));
}
