import { CONFIG_FILE, type WriteContext } from "@whytrail/history";
import { redactLocalCopies } from "../../edit/redact-local.ts";
import { clearScanRequest, mayHaveUnstaged, NOTHING_UNSTAGED, scanWorkTree } from "../checkout/unstaged.ts";
import { NO_CHANGES, readCommitChanges } from "../git/commit-changes.ts";
import type { HookReport } from "../hooks/report.ts";
import { recoverLostEntries } from "../pending/lost-entries.ts";
import { groupPending } from "../pending/store-in-next-commit.ts";
import { storeNamedCommits } from "../pending/superseded.ts";
import { recoverMissedCommits } from "../pending/unrecorded-commits.ts";
import { carryVerdicts } from "../pending/verdicts.ts";
import { markQuotes } from "./due-quotes.ts";
import { type PlanInput, planMerge, planSeal, type SealPlan } from "./plan.ts";

/** A commit that git has made, or is about to make. */
type CommitToPlan = Omit<PlanInput, "changes" | "unstaged" | "waiting" | "carries">;

/**
 * Reads the commit's changes, the pending entries and the unstaged history, then plans the entry. An optional step that
 * fails is only logged.
 */
export async function prepareSealPlan(
  context: WriteContext,
  occasion: CommitToPlan,
  report: HookReport,
): Promise<SealPlan> {
  const plan = await readAndPlan(context, occasion, report);
  const hasStored = await storeNamedCommits(context, occasion.commit, plan.chores.notes).catch(
    (fault: unknown) => void report.faults.push(fault),
  );
  // Planned again, the commit carries the entries that it supersedes.
  const final = hasStored ? await readAndPlan(context, occasion, report) : plan;
  report.faults.push(...markQuotes(context, final.quoted, final.own?.id));
  return final;
}

async function readAndPlan(
  context: WriteContext,
  occasion: CommitToPlan,
  report: HookReport,
): Promise<SealPlan> {
  const { commit, situation, isStaged } = occasion;
  const noteFault = (fault: unknown): void => void report.faults.push(fault);
  const changes = (await readCommitChanges(context, commit).catch(noteFault)) ?? NO_CHANGES;
  if (!context.configError && changes.files.some(({ path }) => path === CONFIG_FILE)) {
    try {
      redactLocalCopies(context.repo, context.redactor);
    } catch (fault) {
      noteFault(fault);
    }
  }
  const [parent, other] = commit.parents;
  await recoverMissedCommits(context, situation.replaced?.oid ?? parent, situation.steps).catch(noteFault);
  // The previous commit's hook has just searched for lost entries.
  const followsCommit = other || situation.steps[0]?.message.startsWith("commit");
  const tip = commit.oid === commit.tree ? (situation.replaced?.oid ?? parent) : commit.oid;
  if (!followsCommit && tip) await recoverLostEntries(context, tip, parent).catch(noteFault);
  const waiting = await groupPending(context, parent, situation);
  const common = { ...occasion, changes, waiting };
  if (other) return planMerge(context, { ...common, unstaged: NOTHING_UNSTAGED, carries: false });
  const hasWaiting = waiting.ofAncestors.length + waiting.replaced.length > 0;
  const scans = !followsCommit || (isStaged && (hasWaiting || (await mayHaveUnstaged(context, commit.tree))));
  const unstaged = scans && !context.isSparse ? await scanWorkTree(context, commit.tree) : NOTHING_UNSTAGED;
  if (scans && unstaged.paths.length === 0) clearScanRequest(context.repo);
  // A commit in a rebase or on no branch is easily thrown away, and would take the earlier entries with it.
  const carries =
    isStaged && situation.rebaseStart === undefined && !situation.picked && context.branch !== "HEAD";
  const plan = await planSeal(context, { ...common, unstaged, carries });
  if (carries) plan.chores.verdicts = (await carryVerdicts(context, plan.draft).catch(noteFault)) ?? [];
  return plan;
}
