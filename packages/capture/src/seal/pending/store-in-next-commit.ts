import { gitRecords, type Repo } from "@whytrail/git";
import {
  commitsById,
  describesItsCarrier,
  entryIdsOnLines,
  type HistoryDraft,
  isOwnEntry,
  leftoverFolder,
  listPending,
  lowerCaseId,
  newLeftover,
  type Pending,
  parseEntryLine,
  pendingCommitsAt,
  pendingFolder,
  redactLine,
  revisionTime,
  storedRevisions,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import type { CommitCircumstances } from "../git/circumstances.ts";
import { hasTombstone } from "../plan/repair.ts";
import { isChangeInWorkTree } from "../plan/undone-work.ts";
import { withoutWaitingStandIns } from "./standalone.ts";

export interface PendingGroups {
  /** Records of the new commit's ancestors. It carries their entries. */
  ofAncestors: Pending[];
  /** Records of the commits that the new one replaces. It may inherit their entries. */
  replaced: Pending[];
  /** Records of the commit that was cherry-picked. The new one may inherit their entries, but the records stay. */
  picked: Pending[];
}

/**
 * Groups the pending records by how they relate to a new commit, whose parent is `head`. Those of other branches are
 * left out.
 */
export async function groupPending(
  context: WriteContext,
  head: string | undefined,
  situation: Partial<CommitCircumstances> = {},
): Promise<PendingGroups> {
  const { repo, store } = context;
  const former = { replaced: situation.replaced?.oid, undone: situation.undone?.oid };
  const open = await withoutWaitingStandIns(repo, listPending(repo));
  if (open.length === 0) return { ofAncestors: [], replaced: [], picked: [] };
  const commits = open.map(({ commit }) => commit);
  const within = (tip: string | undefined): Promise<Set<string>> =>
    pendingCommitsAt(repo, store.reader, commits, tip);
  const [behind, gone] = await Promise.all([within(head), within(former.replaced ?? former.undone)]);
  // A commit that was reset away here may live on in another branch.
  const undone = [...gone].filter((oid) => !behind.has(oid) && oid !== former.replaced);
  const orphans =
    undone.length > 0 ? await gitRecords(repo.root, ["rev-list", ...undone, "--not", "--branches"]) : [];
  const replaced = new Set([former.replaced, ...(situation.squashed ?? [])]);
  const reset = open.filter(({ commit }) => orphans.includes(commit));
  // Later commits may have overwritten the lines of earlier ones, and all were undone together.
  let survives = false;
  for (const { commit } of reset) survives ||= await isChangeInWorkTree(context, commit);
  for (const pending of reset) {
    if (survives) replaced.add(pending.commit);
    else moveToLeftovers(repo, pending);
  }
  return {
    ofAncestors: open.filter(({ commit }) => behind.has(commit) && !replaced.has(commit)),
    replaced: open.filter(({ commit }) => replaced.has(commit)),
    picked: open.filter(({ commit }) => commit === situation.picked?.oid),
  };
}

/** Keeps the entry of work that was thrown away, as a leftover that no later commit will take. */
function moveToLeftovers(repo: Repo, { name, lines }: Pending): void {
  leftoverFolder.save(repo, newLeftover(repo, name, lines, undefined));
  pendingFolder.remove(repo, name);
}

export interface CarriedLine {
  text: string;
  /** A commit held it once, and a revert removed it. */
  isRestored: boolean;
}

/** A restored line is not put back in its old file: reverting its commit once more would then conflict there. */
export async function addCarried(draft: HistoryDraft, lines: readonly CarriedLine[]): Promise<void> {
  for (const isRestored of [true, false]) {
    await draft.add(
      lines.flatMap((line) => (line.isRestored === isRestored ? line.text : [])),
      isRestored,
    );
  }
}

/** Those of the pending lines that `tip` still lacks, each marked as describing an earlier commit. */
export async function linesToCarry(
  context: WriteContext,
  draft: HistoryDraft,
  waiting: readonly Pending[],
  tip: string | undefined,
): Promise<CarriedLine[]> {
  const lines = waiting
    .flatMap(({ commit, lines }) =>
      lines.map((text) => ({ commit, text, path: "", entry: parseEntryLine(text) })),
    )
    .sort((a, b) => Date.parse(a.entry?.created_at ?? "") - Date.parse(b.entry?.created_at ?? "") || 0);
  const stored = tip
    ? await storedRevisions(context.repo.root, tip, entryIdsOnLines(lines))
    : new Map<string, number>();
  const carried = new Map<string, CarriedLine>();
  let commits: Map<string, string> | undefined;
  for (const line of lines) {
    const { entry } = line;
    if (
      !entry ||
      (stored.get(lowerCaseId(entry)) ?? -1) >= revisionTime(entry) ||
      (await hasTombstone(draft, line))
    )
      continue;
    let text: string = line.text;
    const isRestored = isOwnEntry(entry) && describesItsCarrier(entry);
    if (isRestored) {
      commits ??= await commitsById(context.repo.root, tip ?? line.commit);
      text = JSON.stringify(withCommitSha(entry, commits.get(lowerCaseId(entry)) ?? line.commit));
    }
    // The project may have denied more since the line was written.
    text = redactLine(text, context.redactor);
    carried.set(text, { text, isRestored });
  }
  return [...carried.values()];
}
