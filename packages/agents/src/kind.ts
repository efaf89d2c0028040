import type { Result } from "@whytrail/system";
import type * as z from "zod/mini";
import type { Agent } from "./types.ts";

/** `target` is the program, or the model and its server. A failure says why it cannot be called. */
export type AgentConnection = { target: string } & Result<Agent>;

/** A way to reach agents. kinds.ts lists them. */
export interface AgentKind<Definition extends { kind: string }> {
  /** The values of `kind` that it serves. */
  names: readonly Definition["kind"][];
  /** An agent in the user's config. */
  schema: z.ZodMiniType<Definition>;
  /** Starts nothing, and sends nothing. */
  connect(name: string, definition: Definition, env: NodeJS.ProcessEnv): AgentConnection;
  keyVariable?(definition: Definition): string | undefined;
}
