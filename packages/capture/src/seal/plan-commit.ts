import type { CommitChanges } from "@whytrail/extract";
import type { SealContext } from "@whytrail/history";
import { changesOf } from "./commit-changes.ts";
import { type Plan, type PlanInput, planMerge, planSeal } from "./plan.ts";
import { recoverMissed } from "./recover.ts";
import type { Report } from "./report.ts";
import { rescueEntries } from "./rescue.ts";
import { mayHaveUnstaged, NOTHING_UNSTAGED, scanIsDone, scanWorkTree } from "./unstaged.ts";
import { sortPending } from "./waiting.ts";

const NO_CHANGES: CommitChanges = { files: [], truncated: true, contents: new Map() };

/** A commit that git has made, or is about to make. */
type Occasion = Omit<PlanInput, "changes" | "unstaged" | "waiting" | "carries">;

/** Gathers all that waits for a commit, and plans its entry. A step that it can do without only adds a fault. */
export async function planCommit(context: SealContext, occasion: Occasion, report: Report): Promise<Plan> {
  const { commit, situation, isStaged } = occasion;
  const noteFault = (fault: unknown): void => void report.faults.push(fault);
  const changes = (await changesOf(context, commit).catch(noteFault)) ?? NO_CHANGES;
  const [parent, other] = commit.parents;
  await recoverMissed(context, situation.replaced?.oid ?? parent, situation.steps).catch(noteFault);
  // The previous commit's hook has just searched for lost entries.
  const followsCommit = other || situation.steps[0]?.message.startsWith("commit");
  const tip = commit.oid === commit.tree ? (situation.replaced?.oid ?? parent) : commit.oid;
  if (!followsCommit && tip) await rescueEntries(context, tip, parent).catch(noteFault);
  const waiting = await sortPending(context, parent, situation);
  const common = { ...occasion, changes, waiting };
  if (other) return planMerge(context, { ...common, unstaged: NOTHING_UNSTAGED, carries: false });
  const hasWaiting = waiting.behind.length + waiting.replaced.length > 0;
  const scans = !followsCommit || (isStaged && (hasWaiting || (await mayHaveUnstaged(context, commit.tree))));
  const unstaged = scans && !context.isSparse ? await scanWorkTree(context, commit.tree) : NOTHING_UNSTAGED;
  if (scans && unstaged.paths.length === 0) scanIsDone(context.repo);
  // A commit in a rebase or on no branch is easily thrown away, and would take the earlier entries with it.
  const carries =
    isStaged && situation.rebaseStart === undefined && !situation.picked && context.branch !== "HEAD";
  return planSeal(context, { ...common, unstaged, carries });
}
