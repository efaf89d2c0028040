import { advance } from "../actions/advance.ts";
import { developTasks } from "../authors/dev.ts";
import { writePlan } from "../authors/plan.ts";
import { MAX_MENDS, mendCode, writeDeliverables } from "../authors/write.ts";
import { commitWork } from "../publish/commit.ts";
import { publishEnding, publishPullRequest } from "../publish/pull-request.ts";
import type { WorkflowEnding } from "../run-schema.ts";
import { WORKFLOW_PHASES } from "../schema.ts";
import { reopen } from "../state/store.ts";
import { isCleared } from "../status/rules.ts";
import { openDeliverables } from "../work/authorship.ts";
import { type ChainEnding, runChain } from "./chain.ts";
import { type PhaseRun, readGateStates, verbatimStep, withinStep } from "./phase-run.ts";

/** Has agents work from the workflow's phase on, until a person is needed. */
export async function runPhases(first: PhaseRun): Promise<WorkflowEnding> {
  let { located } = first;
  for (;;) {
    const { phase } = located.workflow;
    const phaseRun = withinStep({ ...first, located }, phase, phase);
    const ending =
      (await recheckEarlierPhases(withinStep(phaseRun, "earlier"))) ??
      (await (phase === "pr" ? commitAndPublish : completePhase)(phaseRun));
    if (ending) return ending;
    const workflow = await verbatimStep(phaseRun, "advance", async () => {
      const now = reopen(located);
      // The phase may have advanced already, if the process was killed before this step was logged.
      const asker = { ownRun: phaseRun.run.id };
      const next = now.workflow.phase === phase ? await advance(phaseRun.run.home, now, asker) : now;
      return { ...next.workflow, goal: located.workflow.goal };
    });
    located = { ...located, workflow };
    if (workflow.status === "done") return publishEnding(withinStep({ ...phaseRun, located }, "ending"));
  }
}

/** The work is committed first, since that is how its decisions get into the branch's history. */
async function commitAndPublish(phaseRun: PhaseRun): Promise<WorkflowEnding | undefined> {
  const committed = await commitWork(withinStep(phaseRun, "commit"), "work");
  if (!committed.ok) return { phase: "pr", outcome: "blocked", reason: committed.reason };
  // A hook may have formatted the files.
  return (await recheckEarlierPhases(withinStep(phaseRun, "committed"))) ?? publishPullRequest(phaseRun);
}

/** Earlier phases whose content has changed since are judged again. */
async function recheckEarlierPhases(phaseRun: PhaseRun): Promise<WorkflowEnding | undefined> {
  for (const phase of WORKFLOW_PHASES.slice(0, WORKFLOW_PHASES.indexOf(phaseRun.phase))) {
    const earlier = withinStep(phaseRun, phase, phase);
    const { gates, approval } = await readGateStates(earlier, "standing");
    const open = gates.filter((gate) => !isCleared(gate));
    // The test chain reruns dev's phase gate, once its loop has mended the code.
    const isLeftToTest =
      phaseRun.phase === "test" && phase === "dev" && open.every(({ name }) => name === "phase");
    if (isLeftToTest || (open.length === 0 && (approval ?? "approved") === "approved")) continue;
    const ending = await completePhase(earlier);
    if (ending) return ending;
  }
  return undefined;
}

/** Writes a phase's work and passes its gates. Gives why the run has to stop, or undefined if it may go on. */
async function completePhase(phaseRun: PhaseRun): Promise<WorkflowEnding | undefined> {
  const { phase } = phaseRun;
  const before = await readGateStates(phaseRun, "before");
  // Nothing is written for an earlier phase: what agents left open there, a person has done.
  if (phase === phaseRun.located.workflow.phase && !before.gates.every(isCleared)) {
    const written = await (phase === "dev"
      ? developTasks(phaseRun)
      : (phaseRun.phase === "plan" ? writePlan : writeDeliverables)(withinStep(phaseRun, "write")));
    if (!written.ok) return { phase, outcome: "blocked", reason: written.reason };
  }
  const { failure, ...ending } = await passChain(phaseRun);
  if (ending.outcome !== "passed") return ending;
  const { approval = "approved" } = await readGateStates(phaseRun, "after");
  if (approval === "approved") return undefined;
  const reason = `${ending.reason} Read the ${phase} in ${phaseRun.located.folder}, and approve it.`;
  return { phase, outcome: "needs-approval", reason };
}

async function passChain(phaseRun: PhaseRun): Promise<ChainEnding> {
  const { located, phase } = phaseRun;
  const isCodePhase = phase === "dev" || phase === "test";
  for (let mends = 0; ; mends++) {
    const go = withinStep(phaseRun, `go-${mends + 1}`);
    const mayFix =
      isCodePhase || (await verbatimStep(go, "open", () => openDeliverables(located, phase))).length > 0;
    const ending = await runChain(go, mayFix);
    const { failure } = ending;
    const findings = failure?.findings?.filter(({ severity }) => severity === "must-fix") ?? [];
    // No edit helps against a refused command, or a reviewer that gave no reply.
    const isInFiles = findings.length > 0 && phaseRun.refusals.length === 0;
    if (failure?.gate !== "phase" || !isInFiles || !mayFix || mends === MAX_MENDS) return ending;
    const mend = withinStep(go, "mend");
    const mended = await (isCodePhase ? mendCode(mend, failure) : writeDeliverables(mend, { failure }));
    if (!mended.ok) return { ...ending, reason: `${ending.reason} ${mended.reason}` };
  }
}
