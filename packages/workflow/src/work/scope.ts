import type { Run } from "@whytrail/engine";
import type { Copies } from "@whytrail/workspace";
import type { Changes, Objections, Reviews } from "../gate.ts";
import type { Phase, WorkflowProgress } from "../schema.ts";
import type { Located } from "../state/types.ts";
import type { Slots } from "./slots.ts";
import type { Witness } from "./witness.ts";

/** What all the work of a run shares. */
export interface Shared {
  run: Run;
  copies: Copies;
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
  briefings: Map<string, Promise<string>>;
  reviews: Map<Phase, Reviews>;
  /** The content on which the project's checks last passed, ahead of the reviews. */
  checked: Set<string>;
  /** By the base and the digest of the code. */
  changes: Map<string, Changes>;
}

/** One gate's or author's part of a run. */
export interface Scope extends Shared {
  located: Located;
  phase: Phase;
  /** Begins the names of its steps. */
  prefix: string;
  mayFix: boolean;
  activity: Pick<WorkflowProgress, "gate" | "doing">;
  witness?: Witness | undefined;
  objections?: Objections | undefined;
}
