import {
  findSubtree,
  gitRecords,
  loadCommit,
  ObjectReader,
  ObjectStore,
  type Repo,
  rebuildCommit,
  recentReflogSteps,
  runGit,
} from "@whytrail/git";
import {
  CONTEXT_DIR,
  createWriteContext,
  readGitSettings,
  type WriteContext,
  withCommitSha,
} from "@whytrail/history";
import { errorMessage } from "@whytrail/system";
import { consumeNotes } from "../../notes/store.ts";
import { SEALING_IS_OFF, whyUncommittable } from "../blockers.ts";
import { moveHead } from "../checkout/move-head.ts";
import { addPendingLines, removeFromPending, retargetPending } from "../pending/records.ts";
import { RebasePlanner, type RebuiltPick } from "../rebase/planner.ts";
import { type FinishedRebase, readFinishedRebase, retargetStackedBranches } from "../rebase/state.ts";
import { type HookReport, shortOid } from "./report.ts";

export interface RebaseReport extends HookReport {
  /** Old and final ids, for the hooks that run after ours. Absent when no commit was rebuilt. */
  rewritten?: [string, string][];
}

/** post-rewrite: seals a finished rebase, rebuilding from the first commit that needs it. */
export async function sealRebase(repo: Repo): Promise<RebaseReport> {
  const rebase = readFinishedRebase(repo);
  const objects = new ObjectReader(repo.root);
  try {
    const [head, settings] = await Promise.all([objects.read("HEAD"), readGitSettings(repo)]);
    if (!rebase || !head) return { lines: [], faults: [] };
    const context = await createWriteContext(repo, new ObjectStore(repo.root, objects, head.oid), settings);
    // First of all, so that pending entries follow their commits whatever happens next.
    retargetPending(context, new Map(rebase.rewritten));
    return await sealPicks(context, rebase, head.oid);
  } finally {
    objects.close();
  }
}

async function sealPicks(context: WriteContext, rebase: FinishedRebase, head: string): Promise<RebaseReport> {
  const { repo, store } = context;
  const { tree } = await loadCommit(store, head);
  if (!(await findSubtree(store, tree, CONTEXT_DIR))) return { lines: [], faults: [] };
  const unpushed = ["rev-list", "--reverse", "--topo-order", head, "--not", rebase.onto, "--remotes", "--"];
  const planner = new RebasePlanner(context, rebase);
  const picks = await planner.plan(await gitRecords(repo.root, unpushed));
  if (picks.every(isUnchanged)) return { lines: [], faults: [] };
  try {
    const blocker = context.maySeal ? await whyUncommittable(repo, true) : SEALING_IS_OFF;
    if (blocker) throw new Error(blocker);
    return await replacePicks(context, rebase, { head, tree, picks, planner });
  } catch (fault) {
    const owing = picks.flatMap(({ commit, entry }) => (entry ? [{ oid: commit.oid, entry }] : []));
    for (const { oid, entry } of owing)
      addPendingLines(context, oid, [JSON.stringify(withCommitSha(entry, oid))]);
    await consumeNotes(
      repo,
      picks.flatMap((pick) => pick.notes),
    );
    const line = `the rebase's entries are pending (${errorMessage(fault)}); a later commit or \`whytrail flush\` will store them`;
    return { lines: owing.length > 0 ? [line] : [], faults: context.maySeal ? [fault] : [] };
  }
}

function isUnchanged({ commit, tree, rawMessage, isDropped }: RebuiltPick): boolean {
  return !isDropped && tree === commit.tree && rawMessage === commit.rawMessage;
}

async function replacePicks(
  context: WriteContext,
  rebase: FinishedRebase,
  {
    head,
    tree,
    picks,
    planner,
  }: { head: string; tree: string; picks: RebuiltPick[]; planner: RebasePlanner },
): Promise<RebaseReport> {
  const { repo, store } = context;
  const finalIds = await rebuildAll(store, picks);
  const to = finalIds.get(head) ?? head;
  const reflogMessage = (await recentReflogSteps(repo))[0]?.message || "rebase";
  const toTree = (await loadCommit(store, to)).tree;
  await moveHead(context, { from: head, to, fromTree: tree, toTree, reflogMessage, isSameStep: true });
  retargetStackedBranches(repo, finalIds);
  await consumeNotes(
    repo,
    picks.flatMap((pick) => pick.notes),
  );
  for (const { commit, inheritedIds } of picks) removeFromPending(repo, commit.oid, inheritedIds);
  retargetPending(context, finalIds, (line) => planner.revise(line));
  const dropped = picks.filter((pick) => pick.isDropped);
  for (const { commit, orphaned } of dropped)
    addPendingLines(context, finalIds.get(commit.oid) ?? to, orphaned);
  const isKept = (oid: string): boolean => !dropped.some((pick) => pick.commit.oid === oid);
  // Git has already copied notes to the ids from before the seal.
  const input = [...finalIds]
    .flatMap(([from, final]) => (isKept(from) ? [`${from} ${final}\n`] : []))
    .join("");
  await runGit(repo.root, ["notes", "copy", "--for-rewrite=rebase"], { input, okCodes: [1] });
  return {
    lines: [`sealed the rebase as ${shortOid(to)}`],
    faults: [],
    rewritten: rebase.rewritten
      .filter(([, now]) => isKept(now))
      .map(([old, now]) => [old, finalIds.get(now) ?? now]),
  };
}

/** The new id of each commit that changes. A dropped commit's is its parent's. */
async function rebuildAll(store: ObjectStore, picks: readonly RebuiltPick[]): Promise<Map<string, string>> {
  const finalIds = new Map<string, string>();
  for (const pick of picks) {
    const { commit, tree, rawMessage } = pick;
    const parents = commit.parents.map((parent) => finalIds.get(parent) ?? parent);
    if (isUnchanged(pick) && parents.join() === commit.parents.join()) continue;
    const kept = pick.isDropped ? parents[0] : undefined;
    finalIds.set(commit.oid, kept ?? (await rebuildCommit(store, { ...commit, parents, tree, rawMessage })));
  }
  return finalIds;
}
