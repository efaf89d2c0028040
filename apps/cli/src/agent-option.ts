import { AGENT_NAMES, type AgentName } from "@whytrail/setup";
import { InvalidArgumentError, Option } from "commander";
import { print } from "./output.ts";

/** What the user must still do in each agent. `init` never grants an agent's trust for them. */
const LAST_STEPS: Record<AgentName, string> = {
  claude: "Start Claude Code here, and approve the whytrail server when it asks.",
  codex: "Start Codex here, and trust the project: it reads .codex/config.toml only then.",
  gemini: "Start Gemini CLI here, and trust the folder: it reads .gemini/settings.json only then.",
};

export function agentOption(): Option {
  return new Option(
    "--agent <name>",
    `connect a coding agent: ${AGENT_NAMES.join(", ")} (repeatable)`,
  ).argParser((value: string, previous: AgentName[] = []) => [
    ...previous,
    ...value.split(",").map(parseAgentName),
  ]);
}

function parseAgentName(typed: string): AgentName {
  const name = AGENT_NAMES.find((known) => known === typed.trim().toLowerCase());
  if (!name) throw new InvalidArgumentError(`Choose from ${AGENT_NAMES.join(", ")}.`);
  return name;
}

export function printAgentSteps(names: readonly AgentName[]): void {
  if (names.length > 0) print(`\n${[...new Set(names)].map((name) => LAST_STEPS[name]).join("\n")}`);
}
