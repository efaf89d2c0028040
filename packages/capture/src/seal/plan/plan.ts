import {
  type CommitDescription,
  describeCommit,
  type EntrySources,
  isAboutMessage,
} from "@whytrail/entry-builder";
import type { CommitChanges } from "@whytrail/extract";
import { type Commit, commitMessage } from "@whytrail/git";
import {
  type ContextEntry,
  type Corrections,
  contextRefs,
  describesItsCarrier,
  HistoryDraft,
  isOwnEntry,
  isSafeFileName,
  type Leftover,
  lowerCaseId,
  newId,
  newLeftover,
  parseEntryLine,
  readTrailers,
  redactLine,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import type { CommitQuotes } from "../../quotes/for-commit.ts";
import type { Unstaged } from "../checkout/unstaged.ts";
import type { CommitCircumstances } from "../git/circumstances.ts";
import { findCommit, parentTreeOf } from "../git/commits.ts";
import type { StateUpdates } from "../handover/state-updates.ts";
import { addCarried, linesToCarry, type PendingGroups } from "../pending/store-in-next-commit.ts";
import { addEntryToDraft, candidateLines, linesKept } from "./add-to-draft.ts";
import { holdsMoreThanGit } from "./beyond-git.ts";
import { type EntryCandidate, findEntryCandidates, isInCommit } from "./candidates.ts";
import { applyCorrections, findCorrections } from "./corrections.ts";
import { selectCommitNotes } from "./due-notes.ts";
import { dueQuotes, NO_QUOTES } from "./due-quotes.ts";
import {
  changedPaths,
  describesCommit,
  describesEarlierCommit,
  type FoundInheritance,
  findInheritance,
  ownPendingLines,
} from "./find-inherited.ts";
import { type HistoryLine, historyDelta } from "./history-delta.ts";
import { keepOwnLines, restoreRemoved } from "./repair.ts";
import { splitByFiles } from "./split-by-files.ts";

export interface PlanInput {
  commit: Commit;
  changes: CommitChanges;
  situation: CommitCircumstances;
  unstaged: Unstaged;
  waiting: PendingGroups;
  /** Whether the commit will hold what is planned. If not, that will be pending. */
  isStaged: boolean;
  /** Whether it may carry the pending entries of earlier commits. */
  carries: boolean;
  awaitsMessage?: boolean;
  /** The id that its trailer was given. */
  freshId?: string | undefined;
}

/**
 * The history files that the commit should have, and the local updates that go with them. Making a plan changes
 * nothing.
 */
export interface SealPlan {
  draft: HistoryDraft;
  changes: CommitChanges;
  /** Absent when the commit gets no entry. */
  own?: { id: string; refs: string[]; entry: ContextEntry; sources: EntrySources };
  /** The lines to save as pending if the commit does not hold the draft. */
  leftPending: string[];
  /** Entries that the commit removed, and the draft has again. */
  restored: string[];
  corrections?: Corrections | undefined;
  chores: StateUpdates;
  quoted: CommitQuotes;
  notesOverBudget: number;
  notesPassed: number;
  unstaged: Unstaged;
  /** Unstaged lines that the draft has taken care of, and that leave the work tree. */
  taken: Set<string>;
}

export async function planSeal(context: WriteContext, input: PlanInput): Promise<SealPlan> {
  const { commit, changes, situation, waiting } = input;
  const parentTree = await parentTreeOf(context.store, commit);
  const draft = new HistoryDraft(context, commit.tree, parentTree);
  const delta = await historyDelta(context.store, parentTree, commit.tree);
  const lost = await restoreRemoved(context.store, draft, delta, commit);
  const own = await keepOwnLines(
    context.store,
    draft,
    delta.added,
    situation.picked ? [situation.picked] : [],
  );
  const { added, unstaged, taken } = await carryEarlier(context, input, draft, own);
  const files = changedPaths(changes.files);
  const replaced = [...waiting.replaced, ...waiting.picked];
  const found = await findInheritance(context, {
    head: commit,
    situation,
    files,
    added,
    unstaged,
    replaced,
  });
  const parts = found.inherited.map((candidate) =>
    situation.replaced || situation.picked || situation.squashed
      ? { taken: candidate }
      : splitByFiles(context, candidate, files),
  );
  const inherited = parts.map((part) => part.taken);
  const leftLines = found.leftovers.flatMap(candidateLines);
  await draft.remove(leftLines.filter((line) => line.inCommit));
  for (const line of [...leftLines, ...inherited.flatMap(candidateLines)]) taken.add(line.text);
  const plan = {
    ...emptyPlan(draft, input),
    taken,
    restored: lost.map((line) => line.text),
    corrections: findCorrections(delta, own),
  };
  plan.chores.leftovers = collectLeftovers(context, found, parts, input.isStaged);
  const isRevert = situation.reverted.length > 0;
  if (changes.files.length === 0 && delta.files.length > 0 && !isRevert && inherited.length === 0)
    return plan;
  // The entries that a picked squash brings along are about that commit already.
  const needsNotes = inherited.length === 0 && situation.picked !== undefined && added.length > 0;
  const reverts = isRevert ? await revertedIds(context, situation, lost) : [];
  return withEntry(context, input, plan, { inherited, reverts, needsNotes });
}

/** A merge gets an entry only for notes about it. The entries that it brings are those of the merged commits. */
export async function planMerge(context: WriteContext, input: PlanInput): Promise<SealPlan> {
  const { commit, situation, waiting } = input;
  const parentTree = await parentTreeOf(context.store, commit);
  const earlier = situation.replaced && commitMessage(situation.replaced);
  const named = new Set(readTrailers(earlier ?? "").ids);
  const brought = named.size > 0 ? (await historyDelta(context.store, parentTree, commit.tree)).added : [];
  const lines = [
    ...brought.flatMap((line) =>
      line.entry && named.has(lowerCaseId(line.entry)) ? { ...line, inCommit: true } : [],
    ),
    ...ownPendingLines(waiting.replaced).map((line) => ({ ...line, inCommit: false })),
  ];
  const inherited = findEntryCandidates(lines, named).filter(
    (candidate) =>
      !isInCommit(candidate) ||
      candidate.entry.awaits_message ||
      isAboutMessage(context, candidate.entry, earlier ?? ""),
  );
  const plan = emptyPlan(new HistoryDraft(context, commit.tree, parentTree), input);
  await carryEarlier(context, input, plan.draft, []);
  return withEntry(context, input, plan, { inherited, reverts: [], needsNotes: inherited.length === 0 });
}

function emptyPlan(draft: HistoryDraft, { changes, waiting, carries, unstaged }: PlanInput): SealPlan {
  return {
    draft,
    changes,
    // Lines that a replaced commit had pending for other commits pass to this one.
    leftPending: waiting.replaced.flatMap(({ commit, lines }) =>
      lines.filter((text) => !describesCommit(text, commit)),
    ),
    restored: [],
    chores: {
      notes: [],
      leftovers: [],
      inheritedIds: [],
      replaced: waiting.replaced.map(({ name }) => name),
      carried: carries ? waiting.ofAncestors : [],
    },
    quoted: NO_QUOTES,
    notesOverBudget: 0,
    notesPassed: 0,
    unstaged,
    taken: new Set(),
  };
}

async function withEntry(
  context: WriteContext,
  input: PlanInput,
  plan: SealPlan,
  { inherited, reverts, needsNotes }: { inherited: EntryCandidate[]; reverts: string[]; needsNotes: boolean },
): Promise<SealPlan> {
  const { commit, changes, situation, waiting, awaitsMessage = false } = input;
  const { notes, overBudget, passed } = await selectCommitNotes(context, inherited, input);
  if (needsNotes && notes.length === 0) return plan;
  const inheritedIds = inherited.flatMap((one) => (situation.replaced && isInCommit(one) ? [] : one.id));
  const quoted = await dueQuotes(
    context,
    { commit, changes, replaced: situation.replaced?.oid, inherited: inherited.map(({ entry }) => entry) },
    situation,
  );
  if (
    !context.recordsAll &&
    notes.length + quoted.quotes.length === 0 &&
    !holdsMoreThanGit(input, inherited, reverts)
  )
    return { ...plan, chores: { ...plan.chores, inheritedIds }, quoted, notesOverBudget: overBudget };
  const used = new Set(
    [...waiting.ofAncestors, ...waiting.replaced].flatMap((pending) => pending.notes ?? []),
  );
  const earlier = [
    situation.replaced ?? situation.picked ?? (inherited.some(isInCommit) ? situation.undone : undefined),
  ];
  const sources: EntrySources = {
    inherited,
    earlierMessages: earlier.flatMap((one) => (one ? context.redactor.text(commitMessage(one)) : [])),
    notes: [...notes.filter((note) => !used.has(note.id)), ...quoted.quotes].map(({ findings }) => findings),
    reverts,
    freshId: input.freshId ?? newId(context.now),
    isPick: situation.picked !== undefined,
  };
  const description = describeCommit(context, { ...sources, commit, changes, awaitsMessage });
  await addEntryToDraft(plan.draft, inherited, description, context.redactor);
  const entry = description.entry ?? (inherited[0] as EntryCandidate).entry;
  return {
    ...plan,
    own: { id: description.id, refs: description.refs, entry, sources },
    leftPending: [...plan.leftPending, ...owedLines(inherited, description, commit.oid)],
    chores: { ...plan.chores, notes, inheritedIds },
    quoted,
    notesOverBudget: overBudget,
    notesPassed: passed,
  };
}

/**
 * Adds to the draft the lines that describe earlier commits. Returns the other lines, which this commit may inherit.
 */
async function carryEarlier(
  context: WriteContext,
  { commit, waiting, unstaged, carries }: PlanInput,
  draft: HistoryDraft,
  added: readonly HistoryLine[],
): Promise<{ added: HistoryLine[]; unstaged: HistoryLine[]; taken: Set<string> }> {
  const others = waiting.replaced.map((pending) => ({
    ...pending,
    lines: pending.lines.filter((text) => !describesCommit(text, pending.commit)),
  }));
  const due = [...(carries ? waiting.ofAncestors : []), ...others];
  await applyCorrections(draft, due);
  const carried = due.length > 0 ? await linesToCarry(context, draft, due, commit.parents[0]) : [];
  // A reset can leave a carried entry staged or unstaged. The pending copy is the one to keep.
  const pendingIds = new Set(
    waiting.ofAncestors.flatMap(({ lines }) =>
      lines.flatMap((text) => parseEntryLine(text) ?? []).map(lowerCaseId),
    ),
  );
  const isStale = ({ entry }: HistoryLine): boolean =>
    entry !== undefined && pendingIds.has(lowerCaseId(entry));
  const passengers = carries
    ? unstaged.added.filter((line) => describesEarlierCommit(line) && !isStale(line))
    : [];
  if (carries) await draft.remove(added.filter(isStale));
  await addCarried(draft, carried);
  await draft.add(passengers.map((line) => line.text));
  return {
    added: added.filter((line) => !isStale(line)),
    unstaged: unstaged.added.filter((line) => !isStale(line) && !describesEarlierCommit(line)),
    taken: new Set([...unstaged.added.filter(isStale), ...passengers].map((line) => line.text)),
  };
}

/** Entries that move to the git directory, each with its originals. One that stays in the commit is no leftover. */
function collectLeftovers(
  { repo, redactor, now }: WriteContext,
  { leftovers, discarded }: FoundInheritance,
  parts: { remainder?: ContextEntry }[],
  isStaged: boolean,
): Leftover[] {
  const left = (id: string, texts: readonly string[], isDiscarded = false): Leftover => {
    const lines = [...new Set(texts)].map((text) => redactLine(text, redactor));
    return newLeftover(repo, isSafeFileName(id) ? id : newId(now), lines, isDiscarded ? undefined : now);
  };
  return [
    ...leftovers
      .filter((candidate) => isStaged || !isInCommit(candidate))
      .map((candidate) =>
        left(
          candidate.id,
          candidateLines(candidate).map((line) => line.text),
          discarded.includes(candidate),
        ),
      ),
    ...parts.flatMap(({ remainder }) =>
      remainder ? left(remainder.context_id, [JSON.stringify(remainder)]) : [],
    ),
  ];
}

/** The ids in the messages of the commits that a revert names, and of the entries that it would have removed. */
async function revertedIds(
  { store }: WriteContext,
  { reverted }: CommitCircumstances,
  lost: readonly HistoryLine[],
): Promise<string[]> {
  const commits = await Promise.all(reverted.map((oid) => findCommit(store, oid)));
  const named = commits.flatMap((commit) => (commit ? readTrailers(commitMessage(commit)).ids : []));
  const removed = lost.flatMap(({ entry }) =>
    entry && isOwnEntry(entry) && describesItsCarrier(entry) ? [entry] : [],
  );
  const folded = new Set(removed.flatMap(contextRefs));
  return [...new Set([...named, ...removed.map(lowerCaseId).filter((id) => !folded.has(id))])];
}

function owedLines(
  inherited: readonly EntryCandidate[],
  description: CommitDescription,
  sha: string,
): string[] {
  const brought = linesKept(inherited, description).filter((line) => !line.inCommit);
  const described = (entry: ContextEntry): string => JSON.stringify(withCommitSha(entry, sha));
  return [
    ...brought.map(({ entry, text }) => (entry && isOwnEntry(entry) ? described(entry) : text)),
    ...(description.entry ? [described(description.entry)] : []),
  ];
}
