import { CLI_KINDS, type CliDefinition, cliDefinitionSchema } from "./cli/definition.ts";
import { cliAgent } from "./cli/index.ts";
import type { Kind } from "./kind.ts";
import { connectProgram } from "./program.ts";

/** The user's own claude, codex or gemini. */
export const installedKind: Kind<CliDefinition> = {
  names: CLI_KINDS,
  schema: cliDefinitionSchema,
  connect: (name, definition, env) =>
    connectProgram(definition.path ?? definition.kind, env, (program) =>
      cliAgent(name, definition, { env, program }),
    ),
};
