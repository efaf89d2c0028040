/** When an agent runs one of whytrail's hooks. */
export type HookMoment = "before-shell" | "after-shell";

/** What an agent tells a hook, in one shape for all agents. */
export interface HookCall {
  conversation: string | undefined;
  /** The folder in which the tool runs. */
  cwd: string;
  /** The shell command. */
  command?: string;
}

export interface HookReply {
  /** Refuses the tool call, and tells the agent this. */
  refusal: string;
}

export interface HookProtocol {
  /** Undefined when the payload is none of ours, which lets the tool run. */
  read(moment: HookMoment, payload: unknown): HookCall | undefined;
  /** The JSON that the hook prints. */
  write(moment: HookMoment, reply: HookReply): object;
}
