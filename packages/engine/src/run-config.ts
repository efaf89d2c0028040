import { loadRoster } from "@whytrail/agents";
import { readConfig } from "@whytrail/history";
import { runRedactor } from "./redactor.ts";
import type { RunHome } from "./storage/home.ts";
import type { Run } from "./types.ts";

export type RunConfig = Pick<Run, "config" | "roster" | "redactor">;

/** Both config files, as they are now. */
export function loadRunConfig({ repo, env }: Pick<RunHome, "repo" | "env">): RunConfig {
  const config = repo ? readConfig(repo) : {};
  const roster = loadRoster(env);
  return { config, roster, redactor: runRedactor(config, env, roster.keyVariables) };
}
