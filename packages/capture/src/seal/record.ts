import { existsSync } from "node:fs";
import {
  type Commit,
  commitMessage,
  headOf,
  loadCommit,
  type ReflogStep,
  type Repo,
  recentSteps,
} from "@whytrail/git";
import { listPending, readTrailers, redactLine, type SealContext, statePath } from "@whytrail/history";
import { whyNotStaged, whyUncommittable } from "./blockers.ts";
import { type Caller, hasOption, readCaller } from "./caller.ts";
import { doChores, pendingName } from "./chores.ts";
import { inHook, isCapturing } from "./hook-session.ts";
import { liveMarks, markFolder, markName } from "./marks.ts";
import { planCommit } from "./plan-commit.ts";
import { rebaseStartTime } from "./rebase-state.ts";
import type { Report } from "./report.ts";
import { heldIn, pendingLine, sealedLine, secretWarning, UPGRADE_LINE, warnings } from "./sealed-lines.ts";
import { checkOut, completeEntry, doLateCheckouts, findLanded, settleSlot } from "./settle.ts";
import { findCommit, readSituation } from "./situation.ts";
import { freeSlot, readStaged } from "./slot.ts";

export interface MadeCall {
  pid: number | undefined;
  /** Whether pre-commit staged this commit's entry. */
  isStaged: boolean;
  /** The commit, when the shim has found it as expected and has put its files in place. */
  checked: string | undefined;
}

/** post-commit: finishes what pre-commit began, or makes the entry now and leaves it pending. The commit stays as it is. */
export async function recordCommit(repo: Repo, { pid, isStaged, checked }: MadeCall): Promise<Report> {
  const staged = isStaged ? readStaged(repo) : undefined;
  if (staged && checked) {
    await doChores(repo, checked, staged.chores);
    freeSlot(repo);
    return {
      lines: [...(staged.own ? [sealedLine(checked, heldIn(staged.own.entry))] : []), ...staged.warnings],
      faults: [],
    };
  }
  const head = await headOf(repo);
  if (!head) return { lines: [], faults: [] };
  return inHook(repo, head, async (context, report) => {
    const landed = staged && (await findLanded(context, staged));
    if (!landed) await settleSlot(repo, pid);
    await doLateCheckouts(context).catch((fault: unknown) => void report.faults.push(fault));
    if (landed) {
      await checkOut(context, staged, landed, report);
      const entry = await completeEntry(context, staged, landed);
      freeSlot(repo);
      if (entry) report.lines.push(sealedLine(landed.oid, heldIn(entry)), ...secretWarning(context, landed));
      report.lines.push(...staged.warnings);
    } else {
      await leavePending(
        context,
        readCaller(pid, context.settings),
        head,
        staged?.own?.entry.context_id,
        report,
      );
    }
  });
}

async function leavePending(
  context: SealContext,
  caller: Caller,
  head: string,
  stagedId: string | undefined,
  report: Report,
): Promise<void> {
  const { repo, redactor, now } = context;
  const mark = liveMarks(repo, caller.pid).find(({ name }) => name === markName(caller.pid));
  const id = mark?.id ?? stagedId;
  const { commit, step, steps } = await findMade(context, head, id);
  // People run one script from several hooks. A commit that only arrived here is not ours to describe.
  const hasArrived = /^(merge|pull|checkout|reset|clone|am|rebase)[ :]/.test(step?.message ?? "");
  if (hasArrived && !mark && rebaseStartTime(repo) === undefined) return;
  const replaced = await amendedBy(context, commit, step, steps[0]);
  const situation = await readSituation(context, commit, { steps, traces: mark?.traces ?? {}, replaced });
  if (!(await isCapturing(context, commit, situation.reverted.length > 0))) return;
  const isDescribed =
    !replaced && listPending(repo).some((pending) => pending.commit === commit.oid && pending.notes);
  if (!isDescribed) {
    const freshId = readTrailers(commitMessage(commit)).ids.find((named) => named === id);
    const plan = await planCommit(context, { commit, situation, isStaged: false, freshId }, report);
    const restored = plan.restored.length > 0 && !(await whyUncommittable(repo, true)) ? plan.restored : [];
    const lines = [...restored, ...plan.owed].map((line) => redactLine(line, redactor));
    await doChores(repo, commit.oid, plan.chores, {
      name: pendingName(now, commit.oid),
      lines,
      corrections: plan.corrections,
    });
    if (plan.own) report.lines.push(...secretWarning(context, commit));
    const notes = plan.chores.notes.length;
    if (lacksPreCommit(repo, caller)) report.lines.push(UPGRADE_LINE);
    else if (notes > 0) report.lines.push(pendingLine(notes, await whyNotStaged(context, commit.tree)));
    report.lines.push(...warnings(context, plan));
  }
  markFolder.remove(repo, markName(caller.pid));
}

/** The commit that this hook is for, with its step in the reflog and those before it. Another may have followed it. */
async function findMade(
  { repo, store }: SealContext,
  head: string,
  id: string | undefined,
): Promise<{ commit: Commit; step: ReflogStep | undefined; steps: ReflogStep[] }> {
  const logged = await recentSteps(repo);
  for (const [at, step] of id ? logged.entries() : []) {
    const commit = await findCommit(store, step.oid);
    if (commit && readTrailers(commitMessage(commit)).ids.includes(id?.toLowerCase() ?? ""))
      return { commit, step, steps: logged.slice(at + 1) };
    if (!step.message.startsWith("commit:")) break;
  }
  const [step, ...steps] = logged[0]?.oid === head ? logged : [];
  return { commit: await loadCommit(store, head), step, steps };
}

async function amendedBy(
  { store }: SealContext,
  commit: Commit,
  step: ReflogStep | undefined,
  previous: ReflogStep | undefined,
): Promise<Commit | undefined> {
  if (!step || !previous || previous.oid === commit.parents[0]) return undefined;
  // GIT_REFLOG_ACTION can hide the word "amend", so anything not known to be a plain commit is judged by its parents.
  if (/^commit( \(initial\))?:/.test(step.message)) return undefined;
  const before = await loadCommit(store, previous.oid);
  return step.message.startsWith("commit (amend)") || before.parents.join() === commit.parents.join()
    ? before
    : undefined;
}

/** Whether git ran pre-commit for this commit, and our line has never been reached there. */
function lacksPreCommit(repo: Repo, caller: Caller): boolean {
  if (existsSync(statePath(repo, "pre-commit-works"))) return false;
  return caller.command
    ? Boolean(caller.options) && !hasOption(caller, "no-verify")
    : !process.env.whytrail_install;
}
