import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Agent, AgentReply, AgentRequest } from "@whytrail/agents";
import {
  type Budget,
  eventLogPath,
  findRunHome,
  type Run,
  type RunHome,
  type RunKind,
  runPath,
  startRun,
  type TurnRequest,
  takeTurn,
  waitForRun,
} from "@whytrail/engine";
import { fail, ok } from "@whytrail/system";
import * as z from "zod/mini";
import type { AgentScript } from "./agent-script.ts";
import { scriptAgents } from "./agents.ts";
import { inProcessLauncher } from "./launcher.ts";
import { tempRepo } from "./vitest.ts";

/** A repository with scripted agents and one kind of run, which works in this process. */
export async function setUpRunKind(
  parts: Pick<RunKind, "execute"> & Partial<RunKind>,
  scripts: Record<string, AgentScript> = { one: { "*": "fine" } },
  settings: Record<string, unknown> = {},
) {
  const repo = tempRepo();
  const agents = scriptAgents(repo.sandbox, scripts, settings);
  const kind: RunKind = {
    name: "trial",
    input: z.unknown(),
    result: z.unknown(),
    budget: {},
    title: (input) => JSON.stringify(input),
    render: (result) => JSON.stringify(result),
    notes: () => [],
    ...parts,
  };
  const load = async () => kind;
  const homeAt = (cwd: string) => findRunHome(cwd, inProcessLauncher(load), repo.sandbox.env);
  const home = await homeAt(repo.dir);
  const start = async (input: unknown = {}, budget?: Budget) =>
    (await startRun(home, kind, input, budget)).id;
  const ended = (id: string) => waitForRun(home, id);
  const finish = async (input?: unknown, budget?: Budget) => ended(await start(input, budget));
  return { repo, agents, kind, load, home, homeAt, start, ended, finish };
}

/** A turn whose reply is any text but "nonsense". */
export function turn(run: Run, step: string, request: Partial<TurnRequest<string>> = {}) {
  return takeTurn<string>(run, step, {
    agent: "one",
    step,
    access: "read",
    prompt: () => run.redactor.text(`Do ${step}.`),
    reply: {
      instructions: "",
      read: ({ text }) => (text === "nonsense" ? fail("no sense") : ok(text)),
    },
    ...request,
  });
}

/** Adds an agent that reports usage or keeps conversations, which a `command` agent cannot. */
export function addModel(
  run: Run,
  name: string,
  reply: (request: AgentRequest) => Promise<AgentReply>,
): Agent {
  const agent: Agent = { name, kind: "http", canWrite: false, call: reply };
  run.roster.agents.push(agent);
  return agent;
}

export const logLines = (home: RunHome, id: string): string[] =>
  readFileSync(eventLogPath(home, id), "utf8").split("\n");

/** Leaves the files as a process does that is killed when its log holds `log`. */
export function rewind(home: RunHome, id: string, log: string): void {
  writeFileSync(eventLogPath(home, id), log);
  writeFileSync(runPath(home, id, "process.json"), JSON.stringify({ pid: process.pid, started: "earlier" }));
  rmSync(runPath(home, id, "state.json"));
}

export function allStored(home: RunHome): string {
  const files = readdirSync(home.folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  return files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join("\n");
}

export const QUESTION = {
  id: "go",
  text: "Go on?",
  choices: [
    { value: "yes", label: "Yes" },
    { value: "other", label: "Another way", asks_for: "how" },
  ],
};
