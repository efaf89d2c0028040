import type { ReplyForm, Role, Run, Turn } from "@whytrail/engine";
import type { Result } from "@whytrail/system";
import type { CommandResult } from "@whytrail/workspace";
import type { JointResult } from "./gates/review/joint-reply.ts";
import type { GateFinding, GateRound, Workflow, WorkflowPhase } from "./schema.ts";

/** One check in a phase's list of gates, its "chain". The chain stores each verdict with digests of the content judged. */
export interface Gate {
  judge(work: Work): Promise<GateVerdict>;
}

export interface GateVerdict {
  passed: boolean;
  /** A sentence that a person can act on. */
  reason: string;
  findings?: GateFinding[] | undefined;
  rounds?: GateRound[] | undefined;
  /** The agents that reviewed. */
  by?: string[] | undefined;
  /** What its earlier rounds found, and gave to a fixer. */
  mended?: GateFinding[] | undefined;
}

/** The must-fix findings with which models last failed a gate. */
export interface Objections {
  findings: GateFinding[];
  by: string[];
  /** Whether the content is unchanged since they were raised. If so, the gate skips its first review and starts with the fix. */
  stand: boolean;
}

/** What a run's reviews keep from one gate to the next. A resumed run builds it again from its steps. */
export interface ReviewMemory {
  /** The last review, if it was a joint one. */
  joint?: JointResult | undefined;
  isJointUnusable?: boolean;
  suggested: GateFinding[];
}

/** The title of the diff in a prompt's material. */
export const DIFF_TITLE = "The change";

/** The titled parts of a prompt. An empty one is left out. */
export type Material = Record<string, string | undefined>;

export interface AskRequest<T> {
  role: Role;
  /** Added to the goal and the briefing. */
  material: Material;
  reply: ReplyForm<T>;
}

export interface EditRequest<T> extends AskRequest<T> {
  /** Whether the role may change a path. Other changes are dropped. Gate results and settings can never be changed. */
  may(path: string): boolean;
}

export interface EditResult<T> {
  turn: Turn<T>;
  /** The files that really changed in the checkout, and those whose changes were dropped. */
  changed: string[];
  dropped: string[];
  /** Why nothing was kept, such as a weakened test. */
  refused?: string | undefined;
}

export interface CodeChanges {
  diff: string;
  files: string[];
}

/** What a gate or an author works with. Each `name` is a step's, and need be unique only in this `Work`. */
export interface Work {
  run: Run;
  workflow: Workflow;
  phase: WorkflowPhase;
  /** The workflow's folder, from the checkout's root. */
  folder: string;
  /** False under `--manual`, where `ask` and `edit` throw. */
  hasAgents: boolean;
  /** Whether agents may mend what a gate finds. */
  mayFix: boolean;
  objections: Objections | undefined;
  reviews: ReviewMemory;
  /** The same, with step names under `name`. */
  within(name: string): Work;
  step<T>(name: string, work: () => Promise<T> | T): Promise<T>;
  /** A file of the workflow's folder, redacted, as it was when the step first ran. */
  read(name: string, file: string): Promise<string | undefined>;
  /** The redacted changes since the workflow's base, without `.context`. */
  changes(name: string): Promise<CodeChanges>;
  /** A read-only turn, in a fresh conversation. Calls may overlap, and wait for their turn beyond the run's concurrency. */
  ask<T>(name: string, ask: AskRequest<T>): Promise<Turn<T>>;
  /** Writing turns, side by side. Each works in a copy, and what it may change is then put in the checkout. */
  edit<T>(name: string, edits: readonly EditRequest<T>[]): Promise<EditResult<T>[]>;
  /** Has the user approve commands. */
  approve(commands: readonly { command: string; purpose: string }[]): Promise<Result>;
  /** Runs an approved command in the checkout. Calls may overlap. */
  command(name: string, command: string): Promise<CommandResult>;
  /** Shows a loop's rounds and open findings while it goes on. */
  show(progress: Pick<GateVerdict, "reason" | "findings" | "rounds">): void;
}
