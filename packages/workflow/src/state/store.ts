import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Repo } from "@whytrail/git";
import { projectRedactor, statePath, WORKFLOWS_DIR } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { UserError, withFileLock } from "@whytrail/system";
import type { GateVerdict } from "../gate.ts";
import {
  type GateResult,
  type PhaseRecord,
  phaseRecordSchema,
  WORKFLOW_FORMAT,
  WORKFLOW_PHASES,
  type Workflow,
  type WorkflowPhase,
  workflowSchema,
} from "../schema.ts";
import { DamagedFile, readStored, writeStored } from "./files.ts";
import type { GateName } from "./gate-table.ts";
import { sentBackBy } from "./objections.ts";
import type { LocatedWorkflow } from "./types.ts";

export const WORKFLOW_FILE = "workflow.json";
const RESTORE = "Restore it from git";
const OWN_WORDS = new Set(["status", "severity"]);

export type NewResult = Pick<GateResult, "status" | "reason" | "judged"> & {
  [Key in "findings" | "rounds" | "by" | "approved"]?: GateResult[Key] | undefined;
} & Pick<GateVerdict, "mended">;

export function openWorkflow(repo: Repo, id: string): LocatedWorkflow {
  const place = { repo, folder: `${WORKFLOWS_DIR}/${id}` };
  const file = `${place.folder}/${WORKFLOW_FILE}`;
  const workflow = readStored(place, WORKFLOW_FILE, workflowSchema, RESTORE);
  if (!workflow) throw new DamagedFile(file, "it is missing. Switch to its branch, or restore it from git");
  if (workflow.id !== id) throw new DamagedFile(file, "its id is not its folder's name. Make them the same");
  return { ...place, workflow };
}

/** As it is on disk now. */
export const reopen = ({ repo, workflow }: LocatedWorkflow): LocatedWorkflow =>
  openWorkflow(repo, workflow.id);

export function updateWorkflow(
  located: LocatedWorkflow,
  change: (now: Workflow) => Workflow,
): LocatedWorkflow {
  return locked(located, () => {
    const workflow = change(reopen(located).workflow);
    writeStored(located, WORKFLOW_FILE, workflow);
    return { repo: located.repo, folder: located.folder, workflow };
  });
}

export function readPhaseRecord(located: LocatedWorkflow, phase: WorkflowPhase): PhaseRecord {
  const remedy = `${RESTORE}, or delete it and run the gates again`;
  const record = readStored(located, `gates/${phase}.json`, phaseRecordSchema, remedy);
  return record ?? { version: WORKFLOW_FORMAT, gates: {} };
}

/** A damaged file is never written over: it may hold both sides of a merge. */
export function updatePhaseRecord(
  located: LocatedWorkflow,
  phase: WorkflowPhase,
  change: (now: PhaseRecord) => PhaseRecord,
): void {
  locked(located, () => writeStored(located, `gates/${phase}.json`, change(readPhaseRecord(located, phase))));
}

/** `judged` is what `judgedNow` gave for the content that the gate saw. */
export function saveGate(
  located: LocatedWorkflow,
  phase: WorkflowPhase,
  gate: GateName,
  result: NewResult,
): void {
  const { status, reason, findings = [], rounds = [], by = [], approved, judged, mended = [] } = result;
  const at = new Date().toISOString();
  const redactor = projectRedactor(located.repo);
  updatePhaseRecord(located, phase, (record) => {
    const sent_back = sentBackBy(gate, record.gates[gate], mended);
    const whole = { status, reason, findings, rounds, judged, at, by, approved, sent_back };
    return { ...record, gates: { ...record.gates, [gate]: redactResult(redactor, whole) } };
  });
}

export function redactResult(redactor: Redactor, { judged, ...rest }: GateResult): GateResult {
  return { ...redactor.value(rest, OWN_WORDS), judged };
}

export const isBefore = (one: WorkflowPhase, other: WorkflowPhase): boolean =>
  WORKFLOW_PHASES.indexOf(one) < WORKFLOW_PHASES.indexOf(other);

/** Refuses a workflow that has ended, and a phase that it has not reached. */
export function requireOpen({ id, status, phase: current }: Workflow, phase = current): void {
  if (status !== "active") {
    throw new UserError(`Workflow ${id} is ${status}. \`whytrail workflow start\` begins another.`);
  }
  if (isBefore(current, phase))
    throw new UserError(`Workflow ${id} is in ${current}, and has not reached ${phase}.`);
}

function locked<T>({ repo }: LocatedWorkflow, work: () => T): T {
  const path = statePath(repo, "workflow.lock");
  mkdirSync(dirname(path), { recursive: true });
  return withFileLock(path, work);
}
