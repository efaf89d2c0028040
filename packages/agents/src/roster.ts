import { CLI_KINDS } from "./cli/definition.ts";
import { type AgentDefinition, findKind } from "./find-kind.ts";
import type { AgentConnection } from "./kind.ts";
import type { Agent, Roster } from "./types.ts";
import { readUserConfig, type UserConfig } from "./user-config.ts";

export const HOW_TO_CONNECT =
  "To connect an agent for runs, install `claude`, `codex` or `gemini` and sign in, or add a model server or a " +
  "command under `agents` in `~/.config/whytrail/config.json`. `whytrail agents --help` has examples.";

export interface AgentDescription {
  name: string;
  kind: AgentDefinition["kind"];
  source: "config" | "path";
  /** The program, or the model and its server. */
  target: string;
  canWrite: boolean;
  isFallback: boolean;
  /** Why it cannot be called. Absent when it can. */
  problem?: string;
}

type Candidate = AgentConnection & Pick<AgentDescription, "name" | "kind" | "source">;

export function loadRoster(env: NodeJS.ProcessEnv = process.env): Roster {
  const config = readUserConfig(env);
  const agents = usable(candidates(config, env));
  const variables = Object.values(config.agents).flatMap(
    (one) => findKind(one.kind).keyVariable?.(one) ?? [],
  );
  return {
    agents,
    fallback: fallbackAmong(agents, config),
    retryDelayMs: config.retryDelayMs,
    timeoutMs: config.timeoutMs,
    keyVariables: [...new Set(variables)],
  };
}

/** The roster's agents, and the configured ones that cannot be called. It starts nothing. */
export function describeAgents(env: NodeJS.ProcessEnv = process.env): AgentDescription[] {
  const config = readUserConfig(env);
  const all = candidates(config, env);
  const fallback = fallbackAmong(usable(all), config);
  return all.map(({ name, kind, source, target, ...found }) => ({
    name,
    kind,
    source,
    target,
    canWrite: found.ok && found.value.canWrite,
    isFallback: name === fallback?.name,
    ...(!found.ok && { problem: found.reason }),
  }));
}

function candidates({ agents, fallback }: UserConfig, env: NodeJS.ProcessEnv): Candidate[] {
  const connect = (name: string, definition: AgentDefinition, source: Candidate["source"]): Candidate => ({
    name,
    kind: definition.kind,
    source,
    ...findKind(definition.kind).connect(name, definition, env),
  });
  return [
    ...Object.entries(agents).map(([name, definition]) => connect(name, definition, "config")),
    ...CLI_KINDS.filter((kind) => !Object.hasOwn(agents, kind))
      .map((kind) => connect(kind, { kind }, "path"))
      .filter((found) => found.ok || found.name === fallback),
  ];
}

const usable = (all: Candidate[]): Agent[] => all.flatMap((found) => found.value ?? []);

function fallbackAmong(agents: Agent[], { fallback }: UserConfig): Agent | undefined {
  const named = (name: string | undefined) => agents.find((agent) => agent.name === name);
  return named(fallback) ?? named("claude") ?? agents[0];
}
