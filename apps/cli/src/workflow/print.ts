import type { GateState, GateStatus, PhaseStatus, WorkflowList, WorkflowStatus } from "@whytrail/workflow";
import { count, paint, print, tell } from "../output.ts";
import { nextSteps } from "./next-steps.ts";
import { printableLine } from "./one-line.ts";
import {
  approvalState,
  blockerText,
  damageText,
  findingText,
  gateState,
  isBegun,
  mustFixFirst,
  roundsText,
  workflowStateText,
} from "./wording.ts";

const FINDINGS_SHOWN = 20;
const STYLES = {
  passed: "green",
  failed: "red",
  waived: "yellow",
  stale: "yellow",
  running: "cyan",
  pending: "dim",
} as const satisfies Record<GateState, string>;

interface PrintOptions {
  verbose?: boolean | undefined;
  /** Why a run ended, which need not be a gate. */
  ending?: string | undefined;
}

export function printWorkflow(status: WorkflowStatus, { verbose = false, ending }: PrintOptions = {}): void {
  const { id, goal, manual, branch, worktree, folder, phases } = status;
  const facts = [workflowStateText(status), manual && "manual", branch && `branch ${branch}`];
  print(`${paint("bold", id)}  ${printableLine(goal)}`);
  print(paint("dim", printableLine(facts.filter(Boolean).join(" · "))));
  print(paint("dim", printableLine(worktree ? `${worktree}/${folder}` : folder)));
  print();
  for (const phase of phases) for (const line of phaseLines(phase, status, verbose)) print(line);
  print();
  const steps = nextSteps(status);
  if (ending && !steps.some((line) => line.endsWith(printableLine(ending)))) {
    // Line by line, since it may list a plan's decisions.
    for (const line of ending.split("\n"))
      print(`${line.startsWith("  ") ? "  " : ""}${printableLine(line)}`);
  }
  for (const line of steps) print(line);
}

function phaseLines(phase: PhaseStatus, status: WorkflowStatus, verbose: boolean): string[] {
  const { name, state, gates, approval, deliverables } = phase;
  const isCurrent = name === status.phase && status.status !== "done";
  const head = `${isCurrent ? ">" : " "} ${name.padEnd(4)}  ${paint(STYLES[state], state)}`;
  if (!verbose && !isBegun(phase, status)) return [head];
  const width = Math.max("approval".length, ...gates.map((gate) => gate.name.length));
  const row = (label: string, text: string): string => `    ${label.padEnd(width)}  ${text}`;
  return [
    head,
    ...(isCurrent && deliverables.length > 0 ? [row("files", deliverables.join(", "))] : []),
    ...gates.flatMap((gate) => {
      // The blockers, which come last, give their own reasons.
      const isBlocker = status.blockers.some((one) => one.phase === name && one.gate === gate.name);
      const isOpen = verbose || gate.state !== "passed";
      const hasReason = gate.reason && !isBlocker && (isOpen || (isCurrent && !gate.approved));
      const state = paint(STYLES[gate.state], printableLine(gateState(gate)));
      const line = row(gate.name, hasReason ? `${state}: ${printableLine(gate.reason)}` : state);
      return [line, ...(isOpen ? details(gate, verbose).map((detail) => `      ${detail}`) : [])];
    }),
    ...(approval ? [row("approval", printableLine(approvalState(approval)))] : []),
  ];
}

function details({ findings, rounds, reason }: GateStatus, verbose: boolean): string[] {
  if (findings.length === 1 && findings.every(({ text }) => reason.includes(text))) return [];
  const shown = mustFixFirst(findings).slice(0, verbose ? undefined : FINDINGS_SHOWN);
  const rest = findings.length - shown.length;
  return [
    ...(rounds.length > 1 ? [roundsText(rounds)] : []),
    ...shown.map((finding) => `- ${findingText(finding)}`),
    ...(rest > 0 ? [`${count(rest, "more finding")}, which \`workflow status --verbose\` shows.`] : []),
  ].map(printableLine);
}

const NO_WORKFLOW = 'There is no workflow. To begin one: whytrail workflow start "<goal>"';

export function printWorkflowList({ workflows, damaged }: WorkflowList): void {
  for (const damage of damaged) tell(printableLine(damageText(damage)));
  if (workflows.length + damaged.length === 0) print(NO_WORKFLOW);
  for (const [at, status] of workflows.entries()) {
    const { id, goal, lead, next_command } = status;
    print(`${at > 0 ? "\n" : ""}${paint("bold", id)}  ${workflowStateText(status)}`);
    const lines = [goal, lead && blockerText(lead), next_command && `Next: ${next_command}`];
    for (const line of lines) if (line) print(`  ${printableLine(line)}`);
  }
}
