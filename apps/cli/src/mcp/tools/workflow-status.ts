import { repoRunHome } from "@whytrail/engine";
import { findRepo } from "@whytrail/git";
import { type AnswerFrame, clipToTokens, itemsThatFit, renderAnswer } from "@whytrail/search/answer";
import { UserError } from "@whytrail/system";
import {
  findWorkflow,
  type GateStatus,
  listWorkflows,
  type WorkflowList,
  type WorkflowStatus,
  workflowStatus,
} from "@whytrail/workflow";
import * as z from "zod";
import { count } from "../../output.ts";
import * as wording from "../../workflow/wording.ts";
import { defineTool, linesFooter, PAGING } from "../tool.ts";

const LINE_TOKENS = 200;

export const workflowStatusTool = defineTool({
  name: "workflow_status",
  title: "Where does a workflow stand?",
  description:
    "Show a feature's workflow (spec, plan, dev, test, pr): its phase, what blocks it, each gate's findings and the " +
    "next command. Call it before you work on a workflow, and to learn why a gate failed. It changes nothing. " +
    "Approving and waiving are the user's to do.",
  input: {
    id: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .optional()
      .describe("A workflow's id. Without it: the one that is active, or else a list"),
    ...PAGING,
  },
  async run(cwd, { id, offset, max_tokens }) {
    const home = repoRunHome(await findRepo(cwd), neverLaunch, process.env);
    const { lead, lines } = id
      ? { lead: "", lines: describeWorkflow(await workflowStatus(home, await findWorkflow(home, id))) }
      : describeWorkflows(await listWorkflows(home));
    if (offset > 0 && offset >= lines.length)
      throw new UserError(`The offset is past the answer's ${count(lines.length, "line")}.`);
    const frame: AnswerFrame = { lead, rest: linesFooter(lines.length, offset) };
    const data = lines.slice(offset).map((line) => clipToTokens(line, LINE_TOKENS));
    return renderAnswer(frame, itemsThatFit(frame, data, max_tokens, String));
  },
});

function neverLaunch(): never {
  throw new Error("The MCP server starts no runs.");
}

function describeWorkflows({ workflows, damaged }: WorkflowList): { lead: string; lines: string[] } {
  if (workflows.length + damaged.length === 0)
    return { lead: "There is no workflow. `whytrail workflow start <goal>` begins one.", lines: [] };
  const active = workflows.filter(({ status }) => status === "active");
  const only = active.length === 1 ? active[0] : undefined;
  const others = [...active, ...workflows.filter(({ status }) => status !== "active")].filter(
    (workflow) => workflow !== only,
  );
  return {
    lead: `Found ${count(workflows.length, "workflow")}, ${active.length} active.${others.length > 0 ? " Give an id for the gates of any." : ""}`,
    lines: [
      ...(only ? describeWorkflow(only) : []),
      ...damaged.map(wording.damageText),
      ...others.map(headline),
    ],
  };
}

function headline(status: WorkflowStatus): string {
  return `Workflow ${status.id} (${wording.workflowStateText(status)}): ${status.goal}`;
}

/** What to do comes first, and suggestions last, since the budget cuts from the end. */
function describeWorkflow(status: WorkflowStatus): string[] {
  const { phases, run, worktree, folder, next_command } = status;
  const findings = phases.flatMap(({ name, gates }) =>
    gates.flatMap((gate) => gate.findings.map((finding) => ({ ...finding, where: `${name}/${gate.name}` }))),
  );
  const deliverables = phases.find(({ name }) => name === status.phase)?.deliverables ?? [];
  return [
    headline(status),
    ...(next_command ? [`Next: ${next_command}`] : []),
    ...[...wording.lastRunStop(status), ...status.blockers].map(wording.blockerText),
    ...status.damaged.map(wording.damageText),
    `Written by: ${status.manual ? "a person or their own agent" : "whytrail's agents"}`,
    `Folder: ${worktree ? `${worktree}/` : ""}${folder}`,
    ...(deliverables.length > 0 ? [`Deliverables: ${deliverables.join(", ")}`] : []),
    ...(run && run.status !== "finished"
      ? [`Run ${run.id}: ${run.status}. ${run.doing ?? run.error ?? ""}`]
      : []),
    ...phases.flatMap((phase) => [
      `Phase ${phase.name}: ${phase.state}${phase.approval ? `; approval: ${wording.approvalState(phase.approval)}` : ""}`,
      ...(wording.isBegun(phase, status) ? phase.gates.map(gateLine) : []),
    ]),
    ...wording.mustFixFirst(findings).map((finding) => `[${finding.where}] ${wording.findingText(finding)}`),
  ];
}

function gateLine(gate: GateStatus): string {
  return `- Gate ${gate.name}: ${[wording.gateState(gate), gate.reason].filter(Boolean).join(". ")}`;
}
