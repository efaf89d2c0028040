import { describeCommit, inheritedFindings, isAboutMessage, revisedEntry } from "@whytrail/entry-builder";
import { type CommitChanges, readChangesToExtract } from "@whytrail/extract";
import { type Commit, commitMessage, loadCommit } from "@whytrail/git";
import {
  type ContextEntry,
  entryIdsOnLines,
  HistoryDraft,
  isOwnEntry,
  listPending,
  lowerCaseId,
  parseEntryLine,
  readTrailers,
  revisionTime,
  storedRevisions,
  type WriteContext,
  withCommitSha,
  withTrailers,
} from "@whytrail/history";
import type { Note } from "../../notes/types.ts";
import { parentTreeOf } from "../git/commits.ts";
import { addEntryToDraft, candidateLines } from "../plan/add-to-draft.ts";
import { type EntryCandidate, findEntryCandidates } from "../plan/candidates.ts";
import { dueNotes } from "../plan/due-notes.ts";
import { ownPendingLines } from "../plan/find-inherited.ts";
import { type HistoryDelta, type HistoryLine, historyDelta } from "../plan/history-delta.ts";
import { keepOwnLines, restoreRemoved } from "../plan/repair.ts";
import { followParents } from "./follow-parents.ts";
import type { FinishedRebase } from "./state.ts";
import { linesStoredLater } from "./stored-later.ts";

/** What should become of one commit of a rebase. */
export interface RebuiltPick {
  commit: Commit;
  tree: string;
  rawMessage: string;
  /** Its changes were upstream already, so plain git would have dropped it. */
  isDropped: boolean;
  /** Its refreshed or merged entry. */
  entry?: ContextEntry | undefined;
  /** The lines that a dropped commit would have added. */
  orphaned: string[];
  /** The notes that were written while the rebase was stopped at it. */
  notes: Note[];
  /** The pending entries that it takes in. */
  inheritedIds: string[];
}

interface LoadedPick {
  commit: Commit;
  /**
   * The commits that it was made from. Empty if the rebase did not rewrite it, or if it was committed by hand and so
   * is sealed already.
   */
  sources: Commit[];
  delta: HistoryDelta;
}

/** Plans a rebase's commits, oldest first. Each starts from the history that its parent ends up with. */
export class RebasePlanner {
  readonly #context: WriteContext;
  readonly #rebase: FinishedRebase;
  readonly #trees = new Map<string, string>();
  /** The entries that this rebase has revised, by their own id and by the ids of those merged into them. */
  readonly #refreshed = new Map<string, { entry: ContextEntry }>();
  readonly #takenNotes = new Set<string>();
  /** For each picked entry that the new base has too, the newest revision there. */
  #upstream = new Map<string, number>();
  #storedLater = new Map<string, HistoryLine[]>();
  /** Those of the lines stored later that their own commit has taken in. */
  readonly #moved = new Set<string>();

  constructor(context: WriteContext, rebase: FinishedRebase) {
    this.#context = context;
    this.#rebase = rebase;
  }

  async plan(range: readonly string[]): Promise<RebuiltPick[]> {
    const picks: LoadedPick[] = [];
    for (const oid of range) picks.push(await this.#load(oid));
    const ids = picks.flatMap(({ delta }) => entryIdsOnLines(delta.added));
    this.#upstream = await storedRevisions(this.#context.repo.root, this.#rebase.onto, ids);
    this.#storedLater = linesStoredLater(picks);
    const rebuilt: RebuiltPick[] = [];
    for (const pick of picks) {
      const result = await this.#rebuild(pick);
      this.#trees.set(pick.commit.oid, result.tree);
      rebuilt.push(result);
    }
    return rebuilt;
  }

  /** A reason added later to an entry that this rebase has refreshed must stay the newest revision. */
  revise(line: string): string {
    const entry = parseEntryLine(line);
    const refreshed = entry && isOwnEntry(entry) && this.#refreshed.get(lowerCaseId(entry));
    if (!refreshed) return line;
    refreshed.entry = revisedEntry(refreshed.entry, inheritedFindings(entry, false), this.#context.now);
    return JSON.stringify(withCommitSha(refreshed.entry, entry.git.commit_sha));
  }

  async #load(oid: string): Promise<LoadedPick> {
    const { store } = this.#context;
    const commit = await loadCommit(store, oid);
    const olds = this.#rebase.rewritten.flatMap(([old, current]) =>
      current === oid && old !== oid ? [old] : [],
    );
    const sources =
      commit.parents.length > 1 ? [] : await Promise.all(olds.map((old) => loadCommit(store, old)));
    const from = sources.length > 0 ? await parentTreeOf(store, commit) : commit.tree;
    return { commit, sources, delta: await historyDelta(store, from, commit.tree) };
  }

  async #rebuild({ commit, sources, delta }: LoadedPick): Promise<RebuiltPick> {
    const { repo, store, recordsAll } = this.#context;
    const oldParentTree = await parentTreeOf(store, commit);
    const parentTree = this.#trees.get(commit.parents[0] ?? "") ?? oldParentTree;
    const draft = new HistoryDraft(this.#context, commit.tree, parentTree);
    const result: RebuiltPick = {
      commit,
      tree: commit.tree,
      rawMessage: commit.rawMessage,
      isDropped: false,
      orphaned: [],
      notes: [],
      inheritedIds: [],
    };
    await restoreRemoved(store, draft, delta, commit);
    const own = await keepOwnLines(store, draft, delta.added, sources);
    const isUpstream = ({ entry }: HistoryLine): boolean =>
      entry !== undefined &&
      isOwnEntry(entry) &&
      (this.#upstream.get(lowerCaseId(entry)) ?? -1) >= revisionTime(entry);
    const isHeld = (line: HistoryLine): boolean => isUpstream(line) || this.#moved.has(line.text);
    await draft.remove(own.filter(isHeld));
    const added = own.filter((line) => !isHeld(line));
    await followParents(store, draft, commit, this.#trees);
    const pending =
      sources.length > 0 ? listPending(repo).filter((record) => record.commit === commit.oid) : [];
    const later = sources.flatMap(({ oid }) => this.#storedLater.get(oid) ?? []);
    const hasHistory = delta.files.length + pending.length + later.length > 0;
    // Where only reasons are recorded, a note from a conflict may be a commit's first.
    const mayGetEntry =
      !recordsAll &&
      this.#stopsAt(sources).length > 0 &&
      readTrailers(commitMessage(commit)).ids.length === 0;
    if (!hasHistory && !mayGetEntry) return { ...result, tree: await draft.finish() };
    const changes = await this.#changesOf(commit);
    const inherited = await this.#inherited(commit, sources, added, [
      ...ownPendingLines(pending),
      ...later.flatMap(({ text, entry }) =>
        ownPendingLines([{ commit: entry?.git.commit_sha ?? "", lines: [text] }]),
      ),
    ]);
    // Plain git skips a copy of an upstream commit even when it is told to keep empty ones.
    const mayDrop = !this.#rebase.keepsEmpty || entryIdsOnLines(own).some((id) => this.#upstream.has(id));
    if (parentTree && hasHistory && mayDrop && (await this.#isRedundant(changes, sources, inherited))) {
      return { ...result, tree: parentTree, isDropped: true, orphaned: added.map((line) => line.text) };
    }
    const outdated = added.filter(({ entry }) => entry && this.#refreshed.has(lowerCaseId(entry)));
    await draft.remove(outdated);
    await draft.add(outdated.map((line) => this.revise(line.text)));
    if (inherited.length > 0 || mayGetEntry)
      result.notes = await this.#notesFromStop(sources, inherited, changes);
    if (inherited.length + result.notes.length > 0) {
      const earlierMessages = sources
        .map((source) => this.#context.redactor.text(commitMessage(source)))
        // A squash skips these messages as read already, which that of a commit without an entry is not.
        .filter((message) => recordsAll || inherited.length < 2 || readTrailers(message).ids.length > 0);
      const notes = result.notes.map((note) => note.findings);
      const subject = { commit, changes, inherited, earlierMessages, notes, reverts: [] };
      const description = describeCommit(this.#context, subject);
      await addEntryToDraft(draft, inherited, description, this.#context.redactor);
      result.rawMessage = withTrailers(commit.rawMessage, description.id, description.refs);
      result.entry = description.entry;
      result.inheritedIds = entryIdsOnLines(inherited.flatMap(candidateLines));
      for (const { text, entry } of later)
        if (entry && result.inheritedIds.includes(lowerCaseId(entry))) this.#moved.add(text);
      const latest = description.entry && { entry: description.entry };
      if (latest)
        for (const id of [lowerCaseId(latest.entry), ...inherited.map((each) => each.id)])
          this.#refreshed.set(id, latest);
    }
    const tree = await draft.finish();
    // All that a commit of `flush` held may have moved into earlier commits.
    const isEmptied = tree === parentTree && delta.added.some(({ text }) => this.#moved.has(text));
    return { ...result, tree, isDropped: mayDrop && isEmptied };
  }

  #stopsAt(sources: readonly Commit[]): FinishedRebase["continued"] {
    return this.#rebase.continued.filter(({ commit }) => sources.some(({ oid }) => oid.startsWith(commit)));
  }

  async #notesFromStop(
    sources: readonly Commit[],
    inherited: readonly EntryCandidate[],
    changes: CommitChanges,
  ): Promise<Note[]> {
    const stops = this.#stopsAt(sources);
    if (stops.length === 0) return [];
    const { notes } = await dueNotes(this.#context, inherited, {
      changes: changes.files,
      kind: "commit",
      writtenAfter: this.#rebase.startedAt,
      writtenBefore: Math.max(...stops.map(({ at }) => at)),
    });
    return notes.filter(({ id }) => this.#takenNotes.size < this.#takenNotes.add(id).size);
  }

  #changesOf(commit: Commit): Promise<CommitChanges> {
    const { repo, store } = this.#context;
    return readChangesToExtract(repo, store.reader, commit.parents[0], commit.oid);
  }

  async #inherited(
    commit: Commit,
    sources: readonly Commit[],
    added: readonly HistoryLine[],
    pending: readonly HistoryLine[],
  ): Promise<EntryCandidate[]> {
    const named = new Set(readTrailers([commit, ...sources].map(commitMessage).join("\n")).ids);
    const lines = [...added, ...pending].map((line) => ({ ...line, inCommit: added.includes(line) }));
    const candidates = findEntryCandidates(lines, named).filter(
      ({ id }) => !this.#upstream.has(id) && !this.#refreshed.has(id),
    );
    const [source, another] = sources;
    if (!source || another) return candidates;
    const isOwn = ({ id, entry, lines }: EntryCandidate): boolean =>
      named.has(id) ||
      lines.some((line) => !line.inCommit) ||
      isAboutMessage(this.#context, entry, commitMessage(source));
    if (candidates.length < 2 && candidates.every(isOwn)) return candidates;
    // A commit that had all these entries before is a host's squash, and stays as it is.
    const { store } = this.#context;
    const had = await historyDelta(store, await parentTreeOf(store, source), source.tree);
    const hadIds = new Set(entryIdsOnLines(had.added));
    return candidates.every(({ id }) => hadIds.has(id)) ? [] : candidates;
  }

  async #isRedundant(
    changes: CommitChanges,
    sources: readonly Commit[],
    inherited: readonly EntryCandidate[],
  ): Promise<boolean> {
    const [source, another] = sources;
    if (changes.files.length > 0 || !source || another) return false;
    // An entry with no files was sealed that way: the commit was emptied by hand, on purpose.
    if (inherited.some(({ entry }) => entry.changes.files.length === 0)) return false;
    return (await this.#changesOf(source)).files.length > 0;
  }
}
