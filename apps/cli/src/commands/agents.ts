import {
  type AgentDescription,
  type AgentTest,
  describeAgents,
  HOW_TO_CONNECT,
  testAgent,
  userConfigFile,
} from "@whytrail/agents";
import type { Command } from "commander";
import { examples } from "../command.ts";
import { untilInterrupted } from "../interrupt.ts";
import { formatCount, paint, print, printable, printJson, tell } from "../output.ts";

const SHOWN_REPLY = 200;
const CONFIG_HELP = `
claude, codex and gemini are found on PATH. Others go in ~/.config/whytrail/config.json:
  {"agents": {
    "local": {"kind": "http", "baseUrl": "http://localhost:11434/v1", "model": "<model>"},
    "api": {"kind": "http", "provider": "anthropic", "model": "<model>", "apiKeyEnv": "ANTHROPIC_API_KEY"},
    "mine": {"kind": "command", "argv": ["~/bin/my-agent", "--quiet"]}
  }}`;

export function registerAgents(program: Command): void {
  const agents = program
    .command("agents")
    .summary("list the agents that runs can call")
    .description("List the agents that debates, reviews, debug runs and workflows can call. It starts none.")
    .option("--json", "print the agents as JSON")
    .addHelpText("after", CONFIG_HELP)
    .addHelpText("after", examples("whytrail agents", "whytrail agents test claude"))
    .action((options: { json?: boolean }) => (options.json ? listAsJson : list)(describeAgents()));

  agents
    .command("test")
    .argument("<name>", "an agent that `whytrail agents` lists")
    .summary("make one real call to an agent")
    .description("Make one short call to an agent, which its provider may charge for. Exits 1 if it fails.")
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples("whytrail agents test claude"))
    .action(async (name: string, _: unknown, command: Command) => {
      if (process.stderr.isTTY) tell(`Calling ${name}…`);
      const result = await untilInterrupted((signal) => testAgent(name, { signal }));
      process.exitCode = result.ok ? 0 : 1;
      (command.optsWithGlobals<{ json?: boolean }>().json ? reportAsJson : report)(result);
    });
}

function listAsJson(agents: AgentDescription[]): void {
  printJson({
    agents: agents.map(({ name, kind, source, target, canWrite, problem }) => ({
      name,
      kind,
      source,
      target,
      available: !problem,
      can_write: canWrite,
      problem: problem ?? null,
    })),
    fallback: agents.find((agent) => agent.isFallback)?.name ?? null,
    config: userConfigFile(),
  });
}

function list(agents: AgentDescription[]): void {
  const width = Math.max(...agents.map(({ name }) => name.length));
  for (const { name, kind, target, canWrite, isFallback, problem } of agents) {
    const traits = `(${canWrite ? "reads and edits" : "read only"}${isFallback ? ", the fallback" : ""})`;
    const about = problem
      ? paint("yellow", `cannot be called: ${problem}`)
      : `${printable(target)} ${paint("dim", traits)}`;
    print(`${paint("bold", name.padEnd(width))}  ${kind.padEnd(7)}  ${about}`);
  }
  if (agents.every(({ problem }) => problem)) print(`No agent can be called. ${HOW_TO_CONNECT}`);
}

function reportAsJson({ durationMs, usage: { input, output, costUsd }, ...result }: AgentTest): void {
  printJson({ ...result, duration_ms: durationMs, usage: { input, output, cost_usd: costUsd } });
}

function report(result: AgentTest): void {
  if (!result.ok) {
    tell(`${result.message} (${result.failure})`);
    return;
  }
  const { name, durationMs, usage, reply } = result;
  const tokens =
    usage.input === undefined ? "" : `, ${formatCount(usage.input + (usage.output ?? 0))} tokens`;
  print(`${paint("green", "ok")}  ${name} answered in ${(durationMs / 1000).toFixed(1)} s${tokens}:`);
  print(printable(reply.length > SHOWN_REPLY ? `${reply.slice(0, SHOWN_REPLY)}…` : reply));
}
