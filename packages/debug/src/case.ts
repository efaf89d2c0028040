import type { Run } from "@whytrail/engine";
import type { ProjectCommands, Workspace } from "@whytrail/workspace";
import type { Trajectory } from "./guards/trajectory-schema.ts";
import type { DebugInput } from "./input.ts";
import type { Ending } from "./record.ts";
import type { ReportedFile } from "./reported.ts";
import type { DebugRecord, Phase } from "./schema.ts";
import type { Standing } from "./scope.ts";

/** A run and its record. A replay builds both again from the stored steps. */
export interface Opened {
  run: Run;
  input: DebugInput;
  record: DebugRecord;
  /** The revision that an earlier process had reached. */
  shown: number;
}

/** What the phases after triage share. */
export interface Case extends Opened {
  workspace: Workspace;
  commands: ProjectCommands;
  /** Missing outside git. */
  standing: Standing | undefined;
  trajectory: Trajectory | undefined;
  /** The name chosen for the fix's branch. */
  branch?: string;
  /** What a chain may cite besides files, by name. */
  outputs: Record<string, string>;
  /** The command behind the record's reproduction. */
  repro?: string;
  /** Failing tests that the report names, as the runner does. No fix holds while one of them fails. */
  reported: string[];
  /** The test files that the report names as failing, each run by itself. */
  reportedFiles: ReportedFile[];
  /** Why a test of the report cannot be run, so that no fix could be said to mend it. */
  unrunnable?: string;
  briefing: string;
  /** The files whose past entries have been looked for. */
  searched: string[];
  /** Why the lines of the stack trace were written. */
  frames: string;
}

export const isUnattended = ({ input }: Opened): boolean => input.mode !== "interactive";

/** A replay shows nothing until it has caught up, or the page would start again from triage at each answer. */
export function show({ run, record, shown }: Opened): void {
  record.revision = (record.revision ?? 0) + 1;
  if (record.revision >= shown) run.show(record);
}

export function mark(opened: Opened, phase: Phase["phase"], state: Phase["state"], outcome = ""): void {
  const { record, run } = opened;
  record.phases = record.phases.map((one) => (one.phase === phase ? { phase, state, outcome } : one));
  if (outcome) run.say(`${phase}: ${outcome}`);
  show(opened);
}

export function blocked({ record }: Opened, reason: string): Ending {
  record.blockers.push(reason);
  return { status: "blocked", summary: reason };
}

export function needsHuman({ record }: Opened, reason: string, checks: string[] = []): Ending {
  const { options = [], recommendation = "" } = record.diagnosis ?? {};
  record.escalation = { reason, checks, options, recommendation };
  return { status: "needs-human", summary: `Nothing was applied, because a person has to decide. ${reason}` };
}
