import { CODING_AGENT_NAMES, CODING_AGENTS, type CodingAgentName } from "@whytrail/coding-agents";
import { InvalidArgumentError, Option } from "commander";
import { print } from "./output.ts";

export function agentOption(): Option {
  return new Option(
    "--agent <name>",
    `connect a coding agent: ${CODING_AGENT_NAMES.join(", ")} (repeatable)`,
  ).argParser((value: string, previous: CodingAgentName[] = []) => [
    ...previous,
    ...value.split(",").map(parseAgentName),
  ]);
}

function parseAgentName(typed: string): CodingAgentName {
  const name = CODING_AGENT_NAMES.find((known) => known === typed.trim().toLowerCase());
  if (!name) throw new InvalidArgumentError(`Choose from ${CODING_AGENT_NAMES.join(", ")}.`);
  return name;
}

export function printAgentSteps(names: readonly CodingAgentName[]): void {
  if (names.length > 0)
    print(`\n${[...new Set(names)].map((name) => CODING_AGENTS[name].lastStep).join("\n")}`);
}
