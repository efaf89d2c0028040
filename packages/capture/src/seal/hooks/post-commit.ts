import { existsSync } from "node:fs";
import {
  type Commit,
  commitMessage,
  loadCommit,
  type ReflogStep,
  type Repo,
  readHeadOid,
  recentReflogSteps,
} from "@whytrail/git";
import {
  listPending,
  readTrailers,
  redactLine,
  statePath,
  supersededRefs,
  type WriteContext,
} from "@whytrail/history";
import { whyNotStaged, whyUncommittable } from "../blockers.ts";
import { conflictWarnings } from "../conflicts/warnings.ts";
import { type Caller, hasOption, readCaller } from "../git/caller.ts";
import { readCircumstances } from "../git/circumstances.ts";
import { findCommit } from "../git/commits.ts";
import { readStagedEntry, removeCommitFolder } from "../handover/commit-folder.ts";
import {
  checkOutEntry,
  completeEntry,
  findSealedCommit,
  finishInterruptedCommit,
  runDeferredCheckouts,
} from "../handover/finish.ts";
import { liveMarks, markFolder, markName } from "../handover/message-marks.ts";
import { applyStateUpdates } from "../handover/state-updates.ts";
import { pendingName } from "../pending/records.ts";
import { storeNamedCommits } from "../pending/superseded.ts";
import { markPassed } from "../pending/unrecorded-commits.ts";
import { prepareSealPlan } from "../plan/prepare.ts";
import { rebaseStartTime } from "../rebase/state.ts";
import { isCapturing, withHookContext } from "./context.ts";
import {
  contentsSuffix,
  pendingLine,
  planWarnings,
  sealedLine,
  secretWarning,
  UPGRADE_LINE,
} from "./messages.ts";
import type { HookReport } from "./report.ts";

export interface PostCommitCall {
  pid: number | undefined;
  /** Whether pre-commit staged this commit's entry. */
  isStaged: boolean;
  /** The commit's id, if post-commit.sh found it as planned and has already put its files in place. */
  checked: string | undefined;
}

/** post-commit: finishes what pre-commit began, or makes the entry now and leaves it pending. The commit stays as it is. */
export async function recordCommit(
  repo: Repo,
  { pid, isStaged, checked }: PostCommitCall,
): Promise<HookReport> {
  const staged = isStaged ? readStagedEntry(repo) : undefined;
  if (staged && checked) {
    await applyStateUpdates(repo, checked, staged.chores);
    if (!staged.own) markPassed(repo, checked);
    removeCommitFolder(repo);
    return {
      lines: [
        ...(staged.own ? [sealedLine(checked, contentsSuffix(staged.own.entry))] : []),
        ...staged.warnings,
        ...(staged.conflicts?.lines ?? []),
      ],
      faults: [],
    };
  }
  const head = await readHeadOid(repo);
  if (!head) return { lines: [], faults: [] };
  return withHookContext(repo, head, async (context, report) => {
    const landed = staged && (await findSealedCommit(context, staged));
    if (!landed) await finishInterruptedCommit(repo, pid);
    await runDeferredCheckouts(context).catch((fault: unknown) => void report.faults.push(fault));
    if (landed) {
      await checkOutEntry(context, staged, landed, report);
      const entry = await completeEntry(context, staged, landed, report);
      if (!entry) markPassed(repo, landed.oid);
      removeCommitFolder(repo);
      // A message from an editor was not known to pre-commit.
      await storeNamedCommits(context, landed).catch((fault: unknown) => void report.faults.push(fault));
      if (entry)
        report.lines.push(sealedLine(landed.oid, contentsSuffix(entry)), ...secretWarning(context, landed));
      const isAsPlanned =
        entry && String(supersededRefs(entry)) === String(supersededRefs(staged.own?.entry ?? {}));
      const conflicts =
        isAsPlanned && staged.conflicts?.tree === landed.tree
          ? staged.conflicts.lines
          : await conflictWarnings(context, { commit: landed, own: entry }, report);
      report.lines.push(...staged.warnings, ...conflicts);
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
  context: WriteContext,
  caller: Caller,
  head: string,
  stagedId: string | undefined,
  report: HookReport,
): Promise<void> {
  const { repo, redactor, now } = context;
  const mark = liveMarks(repo, caller.pid).find(({ name }) => name === markName(caller.pid));
  const id = mark?.id ?? stagedId;
  const { commit, step, steps } = await findNewCommit(context, head, id);
  // People run one script from several hooks. A commit that came by a pull or a checkout gets no entry here.
  const hasArrived = /^(merge|pull|checkout|reset|clone|am|rebase)[ :]/.test(step?.message ?? "");
  if (hasArrived && !mark && rebaseStartTime(repo) === undefined) return;
  const replaced = await findAmendedCommit(context, commit, step, steps[0]);
  const situation = await readCircumstances(context, commit, { steps, traces: mark?.traces ?? {}, replaced });
  if (!(await isCapturing(context, commit, situation.reverted.length > 0))) return;
  const isDescribed =
    !replaced && listPending(repo).some((pending) => pending.commit === commit.oid && pending.notes);
  if (!isDescribed) {
    const freshId = readTrailers(commitMessage(commit)).ids.find((named) => named === id);
    const plan = await prepareSealPlan(context, { commit, situation, isStaged: false, freshId }, report);
    const restored = plan.restored.length > 0 && !(await whyUncommittable(repo, true)) ? plan.restored : [];
    const lines = [...restored, ...plan.leftPending].map((line) => redactLine(line, redactor));
    await applyStateUpdates(repo, commit.oid, plan.chores, {
      name: pendingName(now, commit.oid),
      lines,
      corrections: plan.corrections,
    });
    if (plan.own) report.lines.push(...secretWarning(context, commit));
    else markPassed(repo, commit.oid);
    const [notes, quotes] = [plan.chores.notes.length, plan.quoted.quotes.length];
    if ((plan.own || context.recordsAll) && lacksPreCommit(repo, caller)) report.lines.push(UPGRADE_LINE);
    else if (notes + quotes > 0)
      report.lines.push(pendingLine(notes, quotes, await whyNotStaged(context, commit.tree)));
    report.lines.push(...planWarnings(context, plan));
    const checked = { commit, own: plan.own?.entry, extracted: plan.changes };
    report.lines.push(...(await conflictWarnings(context, checked, report)));
  }
  markFolder.remove(repo, markName(caller.pid));
}

/** The commit that this hook is for, with its step in the reflog and those before it. Another may have followed it. */
async function findNewCommit(
  { repo, store }: WriteContext,
  head: string,
  id: string | undefined,
): Promise<{ commit: Commit; step: ReflogStep | undefined; steps: ReflogStep[] }> {
  const logged = await recentReflogSteps(repo);
  for (const [at, step] of id ? logged.entries() : []) {
    const commit = await findCommit(store, step.oid);
    if (commit && readTrailers(commitMessage(commit)).ids.includes(id?.toLowerCase() ?? ""))
      return { commit, step, steps: logged.slice(at + 1) };
    if (!step.message.startsWith("commit:")) break;
  }
  const [step, ...steps] = logged[0]?.oid === head ? logged : [];
  return { commit: await loadCommit(store, head), step, steps };
}

async function findAmendedCommit(
  { store }: WriteContext,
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
