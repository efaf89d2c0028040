import type { Question, RunStatus } from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import type { GateFinding, GateRound, GateState, Workflow, WorkflowPhase } from "../schema.ts";
import type { GateName } from "./gate-table.ts";

/** A workflow, and where its files are. */
export interface LocatedWorkflow {
  workflow: Workflow;
  /** The checkout that the workflow lives in, which may be another worktree. */
  repo: Repo;
  /** From that checkout's root, with forward slashes. */
  folder: string;
}

export interface GateStatus {
  name: GateName;
  title: string;
  needs_model: boolean;
  state: GateState;
  /** Why it is in that state. Empty when it is pending for no special reason. */
  reason: string;
  findings: GateFinding[];
  rounds: GateRound[];
  at: string | null;
  by: string[];
  /** A person's approval stood in for the models. */
  approved: boolean;
  /** What changed since a stale gate judged it: file names, `goal`, `code`, `chain` or `commands`. */
  changed: string[];
}

export interface ApprovalStatus {
  state: "pending" | "approved" | "stale";
  at: string | null;
  by: string[];
}

export interface PhaseStatus {
  name: WorkflowPhase;
  /** Of the chain as a whole. With one waived gate, it is never `passed`. */
  state: GateState;
  gates: GateStatus[];
  /** Spec and plan need it to be left, and pr to be published by a run. Null in dev and test. */
  approval: ApprovalStatus | null;
  /** The phase's files, from the workflow's folder. */
  deliverables: string[];
}

export interface Blocker {
  phase: WorkflowPhase;
  gate: GateName | null;
  reason: string;
  /** What to do about it. */
  action: "gate" | "approve" | "repair" | "wait";
}

/** The latest run of a workflow on this machine. */
export interface WorkflowRun {
  id: string;
  status: RunStatus;
  doing: string | null;
  question: Question | null;
  error: string | null;
}

/** What `workflow status --json`, the MCP server and the dashboard give. All its text is redacted. */
export interface WorkflowStatus {
  id: string;
  goal: string;
  manual: boolean;
  created_at: string;
  base: string | null;
  branch: string | null;
  phase: WorkflowPhase;
  status: Workflow["status"];
  /** From the root of its checkout. */
  folder: string;
  /** Its checkout, when that is not the one that asked. */
  worktree: string | null;
  phases: PhaseStatus[];
  /** What keeps `next` from advancing, earliest first. */
  blockers: Blocker[];
  /** The one blocker that a list shows. If it has no gate, it may be why the last run stopped. */
  lead: Blocker | null;
  can_advance: boolean;
  /** Null once it is done or aborted, and while only waiting or repairing a file helps. */
  next_command: string | null;
  run: WorkflowRun | null;
  damaged: Damage[];
}

export interface Damage {
  id: string;
  /** From the checkout's root. */
  file: string;
  /** A whole message, which names the file. */
  problem: string;
}

export interface WorkflowList {
  /** Newest first. */
  workflows: WorkflowStatus[];
  damaged: Damage[];
}

export interface Started extends LocatedWorkflow {
  /** Sentences for the user, such as what was done about branches. */
  notes: string[];
}
