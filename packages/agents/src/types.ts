import type { Redacted } from "@whytrail/redact";
import type { ProcessWatcher } from "@whytrail/system";

export type Access = "read" | "write";

export interface AgentRequest {
  prompt: Redacted<string>;
  access: Access;
  /** The folder that the agent looks at, and with `write` may edit. */
  cwd: string;
  /** Where the user works. `cwd` may be a copy of it, and its secrets are kept from the agent too. */
  checkout?: string | undefined;
  /** What the call is for, such as `propose`. */
  step: string;
  /** A JSON Schema for the reply. No agent is trusted to keep to it, so the caller checks. */
  schema?: Record<string, unknown> | undefined;
  /** The `conversation` of an earlier reply from this agent. */
  resume?: string | undefined;
  timeoutMs: number;
  signal?: AbortSignal | undefined;
  onEvent?: ((event: AgentEvent) => void) | undefined;
  watcher?: ProcessWatcher | undefined;
}

/** Not yet redacted. `text` events add up to what the agent has said so far. */
export type AgentEvent = { type: "text"; text: string } | { type: "tool"; name: string; detail: string };

/** Of this call alone, even where the agent reports a conversation's total. A figure not reported is absent. */
export interface Usage {
  input?: number | undefined;
  output?: number | undefined;
  costUsd?: number | undefined;
}

export interface AgentReply {
  /** Not yet redacted. With a schema, the JSON that the agent gave, if it gave any. */
  text: string;
  usage: Usage;
  /** Opaque, and safe to store. Absent when the agent keeps no conversations. */
  conversation?: string | undefined;
}

export interface Agent {
  name: string;
  /** Its `kind` in the user's config. */
  kind: string;
  canWrite: boolean;
  /** Rejects with an `AgentError`, or with the signal's reason. Either way no process is left. */
  call(request: AgentRequest): Promise<AgentReply>;
}

export type FailureCause =
  "not-installed" | "auth" | "rate-limit" | "timeout" | "lost-conversation" | "too-large" | "failed";

export class AgentError extends Error {
  override name = "AgentError";
  readonly failure: FailureCause;
  /** What the failed call still cost. */
  readonly usage: Usage;
  /** How long the server asked not to be called. */
  readonly retryAfterMs: number | undefined;

  constructor(failure: FailureCause, message: string, usage: Usage = {}, retryAfterMs?: number) {
    super(message);
    this.failure = failure;
    this.usage = usage;
    this.retryAfterMs = retryAfterMs;
  }
}

/** The agents that this user can call now. Making one starts no process. */
export interface Roster {
  /** Configured agents, then detected ones. One whose program is missing is not here. */
  agents: Agent[];
  /** The configured one, else `claude`, else the first. Undefined when there are no agents. */
  fallback: Agent | undefined;
  retryDelayMs: number;
  /** The deadline of one call. */
  timeoutMs: number;
  /** The variables that configured agents take their keys from. */
  keyVariables: string[];
}
