import type { Briefing, Run } from "@whytrail/engine";
import type { AgentCopies } from "@whytrail/workspace";
import type { CodeChanges, Objections, ReviewMemory } from "../gate.ts";
import type { WorkflowPhase, WorkflowProgress } from "../schema.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import type { JudgedContent } from "./judged-content.ts";
import type { Slots } from "./slots.ts";

/** What all the work of a run shares. */
export interface RunShared {
  run: Run;
  copies: AgentCopies;
  slots: Slots;
  trust: boolean;
  /** Whether fixers may change a deliverable that a person wrote or approved. */
  mayRewrite: boolean;
  /** Plays every role, when it is given. */
  agent: string | undefined;
  /** The commands that may run. */
  approved: Set<string>;
  /** Why other commands were refused. */
  refusals: string[];
  /** By what was searched for. Gathered once, and only for a call that is really made. */
  briefings: Map<string, Promise<Briefing>>;
  reviews: Map<WorkflowPhase, ReviewMemory>;
  /** The content on which the project's checks last passed, ahead of the reviews. */
  checked: Set<string>;
  /** By the base and the digest of the code. */
  changes: Map<string, CodeChanges>;
}

/** One gate's or author's part of a run. */
export interface WorkScope extends RunShared {
  located: LocatedWorkflow;
  phase: WorkflowPhase;
  /** Begins the names of its steps. */
  prefix: string;
  mayFix: boolean;
  activity: Pick<WorkflowProgress, "gate" | "doing">;
  judgedContent?: JudgedContent | undefined;
  objections?: Objections | undefined;
}
