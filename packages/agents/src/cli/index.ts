import { type Agent, AgentError } from "../types.ts";
import type { CliDefinition } from "./definition.ts";

export interface CliContext {
  env: NodeJS.ProcessEnv;
  /** An absolute path. */
  program: string;
}

export function cliAgent(name: string, definition: CliDefinition, context: CliContext): Agent {
  return {
    name,
    kind: definition.kind,
    canWrite: true,
    call: () => Promise.reject(new AgentError("failed", `whytrail cannot call ${context.program} yet.`)),
  };
}
