import type { Run } from "@whytrail/engine";
import type { CommandResult, ProjectCommands, Workspace } from "@whytrail/workspace";
import type { DebugInput } from "./input.ts";
import type { CheckoutState } from "./investigate/checkout-state.ts";
import type { FailingFile } from "./judge-results/classify-report.ts";
import type { Trajectory } from "./judge-results/trajectory.ts";
import type { DebugEnding } from "./record/lifecycle.ts";
import type { DebugPhase, DebugRecord } from "./record/schema.ts";

/** A run and its record. A replay builds both again from the stored steps. */
export interface DebugRun {
  run: Run;
  input: DebugInput;
  record: DebugRecord;
  /** The revision of the record that an earlier process had shown before the run was resumed. */
  shown: number;
}

/** A test file that the report names as failing. */
export interface ReportedFile extends FailingFile {
  /** Its run before any change. */
  before: CommandResult;
  /** The tests that failed in that run and that the report names, spelled as the runner prints them. */
  tests: string[];
}

/** What the phases after triage share. */
export interface DebugContext extends DebugRun {
  workspace: Workspace;
  commands: ProjectCommands;
  /** Missing outside git. */
  checkout: CheckoutState | undefined;
  trajectory: Trajectory | undefined;
  /** The name chosen for the fix's branch. */
  branch?: string;
  /** Captured output by name, such as `report` or `repro`. A diagnosis may quote it as evidence. */
  outputs: Record<string, string>;
  /** The command that was run to reproduce the bug. */
  repro?: string;
  /** Failing tests that the report names, spelled as the runner prints them. A fix must make all of them pass. */
  reported: string[];
  /** The test files that the report names as failing, each run by itself. */
  reportedFiles: ReportedFile[];
  /** Why a test of the report cannot be run, so that no fix could be said to mend it. */
  unrunnable?: string;
  /** Past entries that bear on the bug, as prompt text. */
  briefing: string;
  /** The files whose past entries have been looked for. */
  searched: string[];
  /** The entries that explain the lines of the stack trace, as prompt text. */
  frames: string;
}

export const isUnattended = ({ input }: DebugRun): boolean => input.mode !== "interactive";

/** A replay shows nothing until it has caught up, or the page would start again from triage at each answer. */
export function showProgress({ run, record, shown }: DebugRun): void {
  record.revision = (record.revision ?? 0) + 1;
  if (record.revision >= shown) run.show(record);
}

export function markPhase(
  debugRun: DebugRun,
  phase: DebugPhase["phase"],
  state: DebugPhase["state"],
  outcome = "",
): void {
  const { record, run } = debugRun;
  record.phases = record.phases.map((one) => (one.phase === phase ? { phase, state, outcome } : one));
  if (outcome) run.say(`${phase}: ${outcome}`);
  showProgress(debugRun);
}

export function endAsBlocked({ record }: DebugRun, reason: string): DebugEnding {
  record.blockers.push(reason);
  return { status: "blocked", summary: reason };
}

export function endAsNeedsHuman({ record }: DebugRun, reason: string, checks: string[] = []): DebugEnding {
  const { options = [], recommendation = "" } = record.diagnosis ?? {};
  record.escalation = { reason, checks, options, recommendation };
  return { status: "needs-human", summary: `Nothing was applied, because a person has to decide. ${reason}` };
}
