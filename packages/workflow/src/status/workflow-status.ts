import { type RunHome, type RunState, runRedactor } from "@whytrail/engine";
import { CONFIG_FILE, readConfig } from "@whytrail/history";
import { REDACTED_MARK } from "@whytrail/redact";
import { UserError } from "@whytrail/system";
import { listFirstTen } from "@whytrail/system/wording";
import { checkDeliverables } from "../deliverables/check.ts";
import { progressSchema, WORKFLOW_PHASES } from "../schema.ts";
import { findBase } from "../state/base.ts";
import { codeDigest } from "../state/code-digest.ts";
import { DamagedFile, readWorkflowFile } from "../state/files.ts";
import { digester, once } from "../state/judged.ts";
import { findAllWorkflows, requireRepo } from "../state/locate.ts";
import { allWorkflowRuns, busyReason, isLive, workflowRuns } from "../state/runs.ts";
import { isBefore, reopen } from "../state/store.ts";
import type {
  Blocker,
  LocatedWorkflow,
  PhaseStatus,
  WorkflowList,
  WorkflowRun,
  WorkflowStatus,
} from "../state/types.ts";
import { mainBlocker, whyRunStopped } from "./main-blocker.ts";
import { phaseStatus } from "./phase-status.ts";
import { blockersOf, isCleared, nextCommand } from "./rules.ts";

export interface StatusOptions {
  /** The id of the run that asks. It is left out of the status, so that it is not told to wait for itself. */
  ownRun?: string | undefined;
}

export async function workflowStatus(
  home: RunHome,
  located: LocatedWorkflow,
  { ownRun }: StatusOptions = {},
): Promise<WorkflowStatus> {
  const runs = workflowRuns(home, located.workflow.id).filter(({ id }) => id !== ownRun);
  const now = reopen(located);
  return buildStatus(home, ownRun ? now : await withBaseFollowed(now), runs);
}

export async function listWorkflows(home: RunHome): Promise<WorkflowList> {
  const { found, damaged } = await findAllWorkflows(requireRepo(home));
  const runs = found.length > 0 ? allWorkflowRuns(home) : [];
  const codeOf = new Map(found.map(({ repo }) => [repo.root, once(() => codeDigest(repo))]));
  const workflows: WorkflowStatus[] = [];
  for (const located of found) {
    const { workflow, repo } = located;
    try {
      workflows.push(
        await buildStatus(
          home,
          await withBaseFollowed(located),
          workflowRuns(home, workflow.id, runs),
          codeOf.get(repo.root),
        ),
      );
    } catch (error) {
      // Each worktree has its own config, and a mistake in one hides no other's workflows.
      if (!(error instanceof UserError)) throw error;
      const file = error instanceof DamagedFile ? error.file : CONFIG_FILE;
      damaged.push({ id: workflow.id, file, problem: error.message });
    }
  }
  return { workflows, damaged };
}

async function withBaseFollowed(located: LocatedWorkflow): Promise<LocatedWorkflow> {
  const { workflow } = located;
  return workflow.status === "active"
    ? { ...located, workflow: { ...workflow, base: await findBase(located) } }
    : located;
}

async function buildStatus(
  home: RunHome,
  located: LocatedWorkflow,
  runs: readonly RunState[],
  code?: () => Promise<string>,
): Promise<WorkflowStatus> {
  const { workflow, repo, folder } = located;
  const config = readConfig(repo);
  const redactor = runRedactor(config, home.env);
  const run = runs.find(isLive) ?? runs[0];
  const progress = run?.status === "running" ? progressSchema.safeParse(run.progress).data : undefined;
  const view = { located, config, redactor, progress, digests: digester(located, config, code) };
  const phases = await Promise.all(WORKFLOW_PHASES.map((phase) => phaseStatus(view, phase)));
  const statuses = phases.map(({ status }) => status);
  const isActive = workflow.status === "active";
  const blockers = phases
    .filter(({ status }) => isActive && !isBefore(workflow.phase, status.name))
    .flatMap(({ status, damage }): Blocker[] =>
      damage
        ? [{ phase: status.name, gate: null, reason: damage.problem, action: "repair" }]
        : [...publishingBlocker(located, status), ...blockersOf(status, workflow.manual)].map((blocker) =>
            withRedactionNotice(located, status, blocker),
          ),
    );
  if (isActive && run && isLive(run)) {
    blockers.unshift({ phase: workflow.phase, gate: null, reason: busyReason(run), action: "wait" });
  }
  return {
    id: workflow.id,
    goal: redactor.text(workflow.goal),
    manual: workflow.manual,
    created_at: redactor.text(workflow.created_at),
    base: workflow.base ?? null,
    branch: workflow.branch ? redactor.text(workflow.branch) : null,
    phase: workflow.phase,
    status: workflow.status,
    folder,
    worktree: repo.root === home.repo?.root ? null : repo.root,
    phases: statuses,
    blockers,
    lead: mainBlocker(blockers, statuses, whyRunStopped(run, workflow.phase, statuses)),
    can_advance: isActive && blockers.length === 0,
    next_command: nextCommand(workflow, blockers[0]),
    run: run ? shownRun(run, progress?.doing) : null,
    damaged: [
      ...new Map(phases.flatMap(({ damage }) => (damage ? [[damage.file, damage] as const] : []))).values(),
    ],
  };
}

/** Agents publish only what is approved, so once the text is written, running them again would get no further. */
function publishingBlocker(located: LocatedWorkflow, phase: PhaseStatus): Blocker[] {
  if (phase.name !== "pr" || located.workflow.manual || isCleared(phase)) return [];
  if (phase.approval?.state === "approved") return [];
  if (checkDeliverables("pr", (file) => readWorkflowFile(located, file)).length > 0) return [];
  const reason = "Nothing is pushed until you approve the pull request as it is now.";
  return [{ phase: "pr", gate: null, reason, action: "approve" }];
}

/** What agents write is redacted on disk, so a person must not approve a document without knowing what it lost. */
function withRedactionNotice(
  located: LocatedWorkflow,
  { deliverables }: PhaseStatus,
  blocker: Blocker,
): Blocker {
  if (blocker.action !== "approve" || blocker.gate) return blocker;
  const places = deliverables.flatMap((file) =>
    (readWorkflowFile(located, file) ?? "")
      .split("\n")
      .flatMap((line, at) => (line.includes(REDACTED_MARK) ? `${file}:${at + 1}` : [])),
  );
  if (places.length === 0) return blocker;
  const notice = `Text that looked like a secret was replaced by ${REDACTED_MARK} at ${listFirstTen(places)}. If it was only an example, write another there first.`;
  return { ...blocker, reason: `${blocker.reason} ${notice}` };
}

function shownRun({ id, status, question, error }: RunState, doing: string | undefined): WorkflowRun {
  return { id, status, doing: doing ?? null, question: question ?? null, error: error ?? null };
}
