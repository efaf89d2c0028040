import type { FileEdit } from "./edits/types.ts";

/** When an agent runs one of whytrail's hooks. */
export type HookMoment =
  "start" | "subagent-start" | "before-edit" | "after-edit" | "before-shell" | "after-shell";

/** What an agent tells a hook, in one shape for all agents. */
export interface HookCall {
  conversation: string | undefined;
  /** A subagent may share its parent's conversation, but not what the parent was told. */
  subagent?: string | undefined;
  /** The folder in which the tool runs. */
  cwd: string;
  /** The shell command. */
  command?: string;
  edits?: FileEdit[];
  /** At a start: what was told under these ids is gone, as after clearing or compacting. */
  hasForgotten?: boolean;
}

/** Refuses the tool call and says why, or only adds to what the model reads. No reply approves a call. */
export type HookReply = { refusal: string } | { context: string };

export interface HookProtocol {
  /** Undefined when the payload is none of ours, which lets the tool run. */
  read(moment: HookMoment, payload: unknown): HookCall | undefined;
  /** The JSON that the hook prints. */
  write(moment: HookMoment, reply: HookReply, payload: unknown): object;
}
