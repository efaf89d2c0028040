import type { Agent } from "../types.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import type { CliDefinition } from "./definition.ts";
import { gemini } from "./gemini.ts";
import { type CliContext, callCli } from "./run.ts";

export type { CliContext };

const DIALECTS = { claude, codex, gemini };

export function cliAgent(name: string, definition: CliDefinition, context: CliContext): Agent {
  const cli = { ...context, name, definition, dialect: DIALECTS[definition.kind] };
  return { name, kind: definition.kind, canWrite: true, call: (request) => callCli(cli, request) };
}
