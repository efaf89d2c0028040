import { decisionLines, type Run, type RunKind } from "@whytrail/engine";
import { WORKFLOWS_DIR } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { cleanUpWorkspace, discardWorkspace, requireRunRepo } from "@whytrail/workspace";
import { planDecisions, syncWorkflowNotes } from "../actions/notes.ts";
import {
  type WorkflowInput,
  type WorkflowResult,
  workflowInputSchema,
  workflowResultSchema,
} from "../run-schema.ts";
import { judgedNow } from "../state/judged.ts";
import { openWorkflow, requireOpen } from "../state/store.ts";
import { renewHandoffs } from "../state/templates.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { openRunShared } from "../work/create.ts";
import { runChain } from "./chain.ts";
import { runPhases } from "./phases.ts";
import { LAYOUT_STEP } from "./resumable.ts";

const HEADINGS: Record<WorkflowResult["outcome"], string> = {
  passed: "Nothing in the chain blocks",
  blocked: "Blocked",
  "needs-approval": "Waiting for your approval",
  done: "Done",
};

export const workflowKind: RunKind<WorkflowInput, WorkflowResult> = {
  name: "workflow",
  input: workflowInputSchema,
  result: workflowResultSchema,
  budget: { minutes: 240 },
  verbatim: ["workflow", "action", "agent", "phase", "gate", "outcome", "severity", "ending"],
  title: ({ action, workflow }) => `${action} ${workflow}`,
  async execute(run, input) {
    // Stored before the copies go, since the other steps cannot be replayed without them.
    const ended = run.recall("ended")?.value ?? (await run.writing(run.cwd, () => runAction(run, input)));
    await discardWorkspace(run);
    return workflowResultSchema.parse(ended);
  },
  cleanUp: cleanUpWorkspace,
  render: ({ workflow, phase, outcome, reason }) =>
    `# ${HEADINGS[outcome]}: ${phase}\n\n${reason}\n\n\`whytrail workflow status ${workflow}\` shows each gate as it is now.\n`,
  // The plan's decisions and the waivers become notes by themselves.
  notes: () => [],
};

async function runAction(run: Run, input: WorkflowInput): Promise<WorkflowResult> {
  const repo = requireRunRepo(run);
  if (run.recall("workflow") && !run.recall(LAYOUT_STEP)) {
    throw new UserError(
      `An earlier release began this run, and it cannot be resumed. What it finished is kept: \`whytrail workflow ${input.action} ${input.workflow}\` goes on from there.`,
    );
  }
  await run.step(LAYOUT_STEP, () => true);
  const read = () => {
    const { workflow } = openWorkflow(repo, input.workflow);
    requireOpen(workflow, input.phase);
    return { ...workflow, goal: run.redactor.text(workflow.goal) };
  };
  const workflow = await run.step("workflow", read, { verbatim: true });
  const located = { workflow, repo, folder: `${WORKFLOWS_DIR}/${workflow.id}` };
  await run.step("handoffs", () => renewHandoffs(located, run.redactor));
  // An edit since the last run may have undone an approval or a waiver.
  await run.step("notes", async () => void (await syncWorkflowNotes(run.home, located, { ownRun: run.id })));
  const shared = await openRunShared(run, input);
  const phaseRun = { ...shared, located, phase: input.phase ?? workflow.phase, prefix: input.action };
  const { phase, outcome, reason } = await (input.action === "run"
    ? runPhases(phaseRun)
    : runChain(phaseRun, input.fix));
  return run.step("ended", async () => {
    const more = phase === "plan" && outcome !== "blocked" ? await decisionsPreview(located) : "";
    return { workflow: workflow.id, phase, outcome, reason: reason + more };
  });
}

/** Nothing is recorded that the person could not read first. */
async function decisionsPreview(located: LocatedWorkflow): Promise<string> {
  const lines = planDecisions(located, await judgedNow(located, "plan", "approval")).map(decisionLines);
  if (lines.length === 0) return "";
  return `\n\nAn approval records these decisions. To reword them, edit or add "## Decisions" in plan.md.\n\n${lines.join("\n")}`;
}
