import { type Commit, commitMessage } from "@whytrail/git";
import { type CommitChanges, readChanges } from "../extract/index.ts";
import { revertedShas } from "../extract/message/reverts.ts";
import type { Note } from "../notes/index.ts";
import type { ContextEntry } from "../schema.ts";
import { HistoryDraft } from "../store/draft.ts";
import { describing, entryOf, idOf, isOurs, refsOf } from "../store/record.ts";
import { readTrailers, withoutTrailers } from "../store/trailers.ts";
import type { Candidate } from "./candidates.ts";
import type { SealContext } from "./context.ts";
import { historyDelta, type Line } from "./delta.ts";
import { type Description, describeCommit } from "./describe.ts";
import { dueNotes } from "./due-notes.ts";
import { changedPaths, type Gathered, gatherInheritance, isAbout, isPassenger } from "./gather.ts";
import { linesKept, linesOf, recordEntry } from "./record-entry.ts";
import { partByFiles } from "./remainder.ts";
import { ownLines, parentTreeOf, restoreRemoved } from "./repair.ts";
import { findCommit, type Situation } from "./situation.ts";
import type { Unstaged } from "./unstaged.ts";
import { linesToCarry, type Waiting } from "./waiting.ts";

export interface PlanInput {
  head: Commit;
  changes: CommitChanges;
  situation: Situation;
  unstaged: Unstaged;
  waiting: Waiting;
  /** Whether this seal may carry the pending entries of earlier commits. */
  carries: boolean;
}

/** The commit as it should be, and all that follows from that. Making a plan changes nothing. */
export interface Plan {
  draft: HistoryDraft;
  rawMessage: string;
  description: Description | undefined;
  /** What must wait as pending if the seal cannot be made. */
  owed: string[];
  /** Entries that the commit removed, and the draft has again. */
  restored: string[];
  notes: Note[];
  notesOverBudget: number;
  /** Entries that move to the git directory, each with its originals. */
  leftovers: { id: string; lines: string[]; inCommit: boolean; isDiscarded?: boolean }[];
  inheritedIds: string[];
  /** Unstaged lines that the seal has taken care of, and that leave the work tree. */
  taken: Set<string>;
}

export async function planSeal(context: SealContext, input: PlanInput): Promise<Plan> {
  const { head, changes, situation, waiting } = input;
  const parentTree = await parentTreeOf(context.store, head);
  const draft = new HistoryDraft(context, head.tree, parentTree);
  const delta = await historyDelta(context.store, parentTree, head.tree);
  const lost = await restoreRemoved(context.store, draft, delta, head);
  const own = await ownLines(context.store, draft, delta.added, situation.picked ? [situation.picked] : []);
  const isHistoryOnly = changes.files.length === 0 && delta.files.length > 0 && !situation.isRevert;
  const { added, unstaged, taken } = await carryEarlier(context, input, draft, own);
  const files = changedPaths(changes.files);
  const found = await gatherInheritance(context, {
    head,
    situation,
    files,
    added,
    unstaged,
    replaced: [...waiting.replaced, ...waiting.picked],
  });
  const parts = found.inherited.map((candidate) =>
    situation.replaced || situation.picked || situation.isSquash
      ? { taken: candidate }
      : partByFiles(candidate, files, context.now),
  );
  const inherited = parts.map((part) => part.taken);
  const leftLines = found.leftovers.flatMap(linesOf);
  await draft.remove(leftLines.filter((line) => line.inCommit));
  for (const line of [...leftLines, ...inherited.flatMap(linesOf)]) taken.add(line.text);
  const common = {
    draft,
    taken,
    restored: lost.map((line) => line.text),
    leftovers: leftoversOf(found, parts),
    inheritedIds: inherited.map((candidate) => candidate.id),
  };
  // What a replaced commit was owed besides its own entry passes to this one.
  const passedOn = waiting.replaced.flatMap(({ commit, lines }) =>
    lines.filter((text) => !isAbout(text, commit)),
  );
  if (isHistoryOnly && inherited.length === 0) {
    const rawMessage = situation.freshId ? withoutTrailers(head.rawMessage) : head.rawMessage;
    return { ...common, rawMessage, description: undefined, owed: passedOn, notes: [], notesOverBudget: 0 };
  }
  const { rebaseStart, picked, replaced, isRevert } = situation;
  const newly = replaced
    ? await readChanges(context.repo, context.store.reader, replaced.oid, head.oid)
    : changes;
  const { notes, overBudget } = await dueNotes(context, inherited, {
    changes: newly.files,
    kind: replaced ? "amend" : picked ? "pick" : isRevert ? "revert" : "commit",
    amendedFiles: replaced && [...files],
    writtenAfter: rebaseStart,
  });
  const used = new Set([...waiting.behind, ...waiting.replaced].flatMap((pending) => pending.notes ?? []));
  const description = describeCommit(context, {
    commit: head,
    changes,
    inherited,
    earlierMessages: [situation.replaced, situation.picked].flatMap((commit) =>
      commit ? [commitMessage(commit)] : [],
    ),
    notes: notes.filter((note) => !used.has(note.id)).map((note) => note.findings),
    reverts: situation.isRevert ? await revertedIds(context, head, lost) : [],
    freshId: situation.freshId,
  });
  const rawMessage = await recordEntry(draft, head, inherited, description);
  const owed = [...passedOn, ...owedLines(inherited, description, head.oid)];
  return { ...common, rawMessage, description, owed, notes, notesOverBudget: overBudget };
}

/** Adds the lines that describe earlier commits, and returns those that are still to be judged. */
async function carryEarlier(
  context: SealContext,
  { head, waiting, unstaged, carries }: PlanInput,
  draft: HistoryDraft,
  added: readonly Line[],
): Promise<{ added: Line[]; unstaged: Line[]; taken: Set<string> }> {
  const others = waiting.replaced.map((pending) => ({
    ...pending,
    lines: pending.lines.filter((text) => !isAbout(text, pending.commit)),
  }));
  const due = [...(carries ? waiting.behind : []), ...others];
  const carried = due.length > 0 ? await linesToCarry(context, draft, due, head.parents[0]) : [];
  // A seal that was cut short can leave its entry staged or unstaged. The pending copy is the one to keep.
  const pendingIds = new Set(
    waiting.behind.flatMap(({ lines }) => lines.flatMap((text) => entryOf(text) ?? []).map(idOf)),
  );
  const isStale = ({ entry }: Line): boolean => entry !== undefined && pendingIds.has(idOf(entry));
  const passengers = carries ? unstaged.added.filter((line) => isPassenger(line) && !isStale(line)) : [];
  if (carries) await draft.remove(added.filter(isStale));
  await draft.add([...carried, ...passengers.map((line) => line.text)]);
  return {
    added: added.filter((line) => !isStale(line)),
    unstaged: unstaged.added.filter((line) => !isStale(line) && !isPassenger(line)),
    taken: new Set([...unstaged.added.filter(isStale), ...passengers].map((line) => line.text)),
  };
}

function leftoversOf(
  { leftovers, discarded }: Gathered,
  parts: { remainder?: ContextEntry }[],
): Plan["leftovers"] {
  return [
    ...leftovers.map((candidate) => ({
      id: candidate.id,
      lines: [...new Set(linesOf(candidate).map((line) => line.text))],
      inCommit: candidate.lines.some((line) => line.inCommit),
      isDiscarded: discarded.includes(candidate),
    })),
    ...parts.flatMap(({ remainder }) =>
      remainder ? [{ id: remainder.context_id, lines: [JSON.stringify(remainder)], inCommit: false }] : [],
    ),
  ];
}

/** The ids in the messages of the commits that a revert names, and of the entries that it would have removed. */
async function revertedIds({ store }: SealContext, head: Commit, lost: readonly Line[]): Promise<string[]> {
  const commits = await Promise.all(revertedShas(commitMessage(head)).map((oid) => findCommit(store, oid)));
  const named = commits.flatMap((commit) => (commit ? readTrailers(commitMessage(commit)).ids : []));
  const removed = lost.flatMap(({ entry }) =>
    entry && isOurs(entry) && !entry.git.commit_sha ? [entry] : [],
  );
  const folded = new Set(removed.flatMap(refsOf));
  return [...new Set([...named, ...removed.map(idOf).filter((id) => !folded.has(id))])];
}

function owedLines(inherited: readonly Candidate[], description: Description, sha: string): string[] {
  const brought = linesKept(inherited, description).filter((line) => !line.inCommit);
  const described = (entry: ContextEntry): string => JSON.stringify(describing(entry, sha));
  return [
    ...brought.map(({ entry, text }) => (entry && isOurs(entry) ? described(entry) : text)),
    ...(description.entry ? [described(description.entry)] : []),
  ];
}
