import { basename, resolve } from "node:path";
import { fail, findProgram, homeFolder, ok, userConfigFolder } from "@whytrail/system";
import type { AgentConnection } from "./kind.ts";
import type { Agent } from "./types.ts";

/** Finds a program that the user's config names. A relative path counts from that config, never from a repository. */
export function connectProgram(
  written: string,
  env: NodeJS.ProcessEnv,
  agentFor: (program: string) => Agent,
): AgentConnection {
  const isBare = basename(written) === written;
  const path = /^~[\\/]/.test(written)
    ? resolve(homeFolder(env), written.slice(2))
    : resolve(userConfigFolder(env), written);
  const target = isBare ? written : path;
  const program = findProgram(target, env);
  if (program) return { target: program, ...ok(agentFor(program)) };
  if (/\s/.test(written)) {
    // Probably a whole command line, whose arguments and leading variables may hold a key.
    const start = `${/^[^\s=]*/.exec(written.trim())?.[0]} …`;
    return { target: start, ...fail(`"${start}" was not found; give each argument as an item of its own`) };
  }
  return {
    target,
    ...fail(isBare ? `${written} is not on PATH` : `${path} is missing or is not executable`),
  };
}
