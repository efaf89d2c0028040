import type { AgentKind } from "../kind.ts";
import { connectProgram } from "../program.ts";
import type { Agent } from "../types.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { CLI_KINDS, type CliDefinition, cliDefinitionSchema } from "./definition.ts";
import { gemini } from "./gemini.ts";
import { type CliContext, callCli } from "./run.ts";

const DIALECTS = { claude, codex, gemini };

export function cliAgent(name: string, definition: CliDefinition, context: CliContext): Agent {
  const cli = { ...context, name, definition, dialect: DIALECTS[definition.kind] };
  return { name, kind: definition.kind, canWrite: true, call: (request) => callCli(cli, request) };
}

/** The user's own claude, codex or gemini. */
export const installedCliKind: AgentKind<CliDefinition> = {
  names: CLI_KINDS,
  schema: cliDefinitionSchema,
  connect: (name, definition, env) =>
    connectProgram(definition.path ?? definition.kind, env, (program) =>
      cliAgent(name, definition, { env, program }),
    ),
};
