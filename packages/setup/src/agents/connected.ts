import { type AgentSetting, CODING_AGENTS, type CodingAgent } from "@whytrail/coding-agents";
import type { Repo } from "@whytrail/git";
import { BrokenConfig, type ConfigState } from "./config-file.ts";
import { readInRepo } from "./read-config.ts";
import { editorOf } from "./settings.ts";

export interface Connection {
  agent: CodingAgent;
  /** The files that `init --agent` would add to, as in a project that an earlier release set up. */
  incomplete: string[];
}

function stateOf(repo: Repo, setting: AgentSetting): ConfigState {
  try {
    return editorOf(setting).state(readInRepo(repo, setting.file) ?? "");
  } catch (error) {
    if (error instanceof BrokenConfig) return "absent";
    throw error;
  }
}

/** The agents that have whytrail in a file of their own. `.mcp.json`, which two read, says nothing of either. */
export function connectedAgents(repo: Repo): Connection[] {
  const agents = Object.values(CODING_AGENTS);
  const isShared = (file: string): boolean =>
    agents.filter(({ settings }) => settings.some((setting) => setting.file === file)).length > 1;
  return agents.flatMap((agent) => {
    const states = agent.settings.map((setting) => ({ file: setting.file, state: stateOf(repo, setting) }));
    if (states.every(({ file, state }) => state === "absent" || isShared(file))) return [];
    const lacking = states.filter(({ state }) => state === "absent" || state === "outdated");
    return [{ agent, incomplete: [...new Set(lacking.map(({ file }) => file))] }];
  });
}
