import { type RunHome, runRedactor } from "@whytrail/engine";
import { projectRedactor, readConfig } from "@whytrail/history";
import { BadArguments, UserError } from "@whytrail/system";
import { readGitSetting } from "@whytrail/workspace";
import { deliverablesOf } from "../deliverables/catalog.ts";
import { checkDeliverables } from "../deliverables/check.ts";
import { stillTemplate } from "../deliverables/documents.ts";
import { WORKFLOW_PHASES, type WorkflowPhase } from "../schema.ts";
import { readWorkflowFile } from "../state/files.ts";
import { GATES, isGateName } from "../state/gate-table.ts";
import { type ContentDigests, changedSince, judgedNow } from "../state/judged.ts";
import { reopen, requireOpen, saveGate, updatePhaseRecord } from "../state/store.ts";
import type { LocatedWorkflow, PhaseStatus, WorkflowStatus } from "../state/types.ts";
import { hasApproval } from "../status/phase-status.ts";
import { isCleared } from "../status/rules.ts";
import { workflowStatus } from "../status/workflow-status.ts";
import { syncWorkflowNotes } from "./notes.ts";

const MAX_REASON = 2000;

interface Decision {
  phase?: WorkflowPhase | undefined;
  /** What the person was shown, as `judgedNow` gave it for the phase gate. Other content is refused. */
  seen?: ContentDigests | undefined;
}

/** A person's yes to the content as it is. Under `--manual` it also stands in for the gates that need a model. */
export async function approvePhase(
  home: RunHome,
  stale: LocatedWorkflow,
  options: Decision = {},
): Promise<WorkflowStatus> {
  const { located, status, by } = await prepare(home, stale, options.phase);
  const phase = status.name;
  const reviews = status.gates.filter(({ needs_model }) => needs_model && located.workflow.manual);
  if (!hasApproval(phase) && reviews.length === 0) {
    throw new UserError(
      `There is nothing to approve in ${phase}. \`whytrail workflow status\` says what is next.`,
    );
  }
  const judged = await judgedNow(located, phase, "approval");
  refuseUnseen(options, judged);
  refuseUnfinished(located, status);
  const reason = "Approved by a person. No model reviewed it.";
  for (const { name } of reviews.filter((gate) => !isCleared(gate))) {
    saveGate(located, phase, name, { status: "passed", reason, approved: true, by, judged });
  }
  const approval = { judged, at: new Date().toISOString(), by };
  if (hasApproval(phase)) updatePhaseRecord(located, phase, (record) => ({ ...record, approval }));
  return syncWorkflowNotes(home, located);
}

/** With no gate named, it is the one that failed, or else the first that is in the way. */
export async function waiveGate(
  home: RunHome,
  stale: LocatedWorkflow,
  options: Decision & { reason: string; gate?: string | undefined },
): Promise<WorkflowStatus> {
  const { gate: name } = options;
  const reason = options.reason.trim();
  if (!/[\p{L}\p{N}]/u.test(reason))
    throw new BadArguments("A waiver needs a reason. Say why the gate may be skipped.");
  if (reason.length > MAX_REASON)
    throw new BadArguments(`Give the reason in at most ${MAX_REASON} characters.`);
  const itsPhase = name && name !== "phase" && isGateName(name) ? GATES[name].phases[0] : undefined;
  const { located, status, by } = await prepare(home, stale, options.phase ?? itsPhase);
  const open = status.gates.filter((gate) => !isCleared(gate));
  const gate = name
    ? status.gates.find((one) => one.name === name)
    : (open.find(({ state }) => state === "failed") ?? open[0]);
  if (name && !gate) {
    throw new BadArguments(
      `Name one of ${status.name}'s gates: ${status.gates.map((one) => one.name).join(", ")}.`,
    );
  }
  if (!gate || gate.state === "passed") {
    throw new UserError(
      `There is nothing to waive: ${gate ? `${gate.name} has passed` : `no gate of ${status.name} is in the way`}.`,
    );
  }
  const { findings, rounds } = gate;
  const judged = await judgedNow(located, status.name, gate.name);
  refuseUnseen(options, judged);
  // This redactor also knows the keys in the environment.
  const told = runRedactor(readConfig(located.repo), home.env).text(reason);
  saveGate(located, status.name, gate.name, { status: "waived", reason: told, findings, rounds, by, judged });
  return syncWorkflowNotes(home, located);
}

async function prepare(home: RunHome, stale: LocatedWorkflow, wanted: WorkflowPhase | undefined) {
  const located = reopen(stale);
  const phase = wanted ?? located.workflow.phase;
  requireOpen(located.workflow, phase);
  const { phases, blockers } = await workflowStatus(home, located);
  const obstacle = blockers.find(
    (one) => one.action === "wait" || (one.action === "repair" && one.phase === phase),
  );
  if (obstacle) throw new UserError(obstacle.reason);
  const status = phases.find(({ name }) => name === phase);
  if (!status) throw new BadArguments(`Name one of the phases: ${WORKFLOW_PHASES.join(", ")}.`);
  const name = await readGitSetting(located.repo, "user.name");
  const by: string[] = name ? [projectRedactor(located.repo).text(name)] : [];
  return { located, status, by };
}

function refuseUnseen({ seen }: Decision, judged: ContentDigests): void {
  const changed = seen ? changedSince(seen, judged) : [];
  if (changed.length > 0)
    throw new UserError(`Changed since it was shown to you: ${changed.join(", ")}. Read it again first.`);
}

/** A waiver of the phase gate excuses a deliverable's faults, but there has to be something to approve. */
function refuseUnfinished(located: LocatedWorkflow, { name: phase, gates }: PhaseStatus): void {
  const read = (file: string) => readWorkflowFile(located, file);
  const isWaived = gates.at(-1)?.state === "waived";
  const blanks = deliverablesOf(phase).map((one) => stillTemplate(one).text);
  const [first, ...rest] = checkDeliverables(phase, read).filter(
    ({ file = "", text }) => !isWaived || blanks.includes(text) || !read(file)?.trim(),
  );
  if (!first) return;
  const more = rest.length > 0 ? ` \`whytrail workflow gate\` lists ${rest.length} more.` : "";
  const text = `${located.folder}/${first.file} cannot be approved yet. ${first.text}${more}`;
  throw new UserError(projectRedactor(located.repo).text(text));
}
