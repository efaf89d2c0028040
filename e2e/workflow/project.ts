import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import {
  type AgentScript,
  APPROVING_REVIEWERS,
  deliverablesIn,
  FEATURE,
  replyWith,
  type ScriptedAgents,
  TestRepo,
} from "@whytrail/testing";
import { expect } from "vitest";
import { begin, RUNS } from "../debug/project.ts";

/** `node --test` takes longer to start than these tests take to run. */
const COMMANDS = { setup: "", lint: "", test: "grep -q Math.round src/discount.js" };
export const FILES = { ...FEATURE.files, ".context/config.json": JSON.stringify({ commands: COMMANDS }) };

/** Runs `whytrail workflow …`, and checks its exit code. */
export function say(repo: TestRepo, exit: number, ...args: string[]): string {
  const { status, stdout, stderr } = repo.whytrail(["workflow", ...args]);
  expect(status, `workflow ${args.join(" ")}\n${stdout.slice(-3000)}${stderr}`).toBe(exit);
  return stdout || stderr;
}

export const json = (repo: TestRepo, exit: number, ...args: string[]) =>
  JSON.parse(say(repo, exit, ...args, "--json"));

/** The repository as it is now, under another name in the same sandbox. */
export function copyOf(repo: TestRepo, name: string): TestRepo {
  const copy = new TestRepo(repo.sandbox, join(repo.sandbox.dir, name));
  cpSync(repo.dir, copy.dir, { recursive: true, filter: (path) => !/[\\/]whytrail[\\/]runs$/.test(path) });
  return copy;
}

export function cloneOf(repo: TestRepo, remote: string, branch: string): TestRepo {
  const clone = new TestRepo(repo.sandbox, join(repo.sandbox.dir, "teammate"));
  repo.git("clone", "-q", "--branch", branch, remote, clone.dir);
  return clone;
}

/** An agent that does every part of the feature well. */
export function goodAgent(folder: string): AgentScript {
  const { "test/range.test.js": range, ...first } = FEATURE.code;
  const writing = (phase: "spec" | "plan" | "pr") => replyWith({}, deliverablesIn(folder, phase));
  return {
    ...APPROVING_REVIEWERS,
    "workflow-spec-author": writing("spec"),
    "workflow-planner": writing("plan"),
    "workflow-developer": [replyWith({}, first), replyWith({}, { "test/range.test.js": range })],
    "workflow-pr-author": writing("pr"),
    "workflow-authenticity": JSON.stringify(FEATURE.replies["workflow-authenticity"]),
    "workflow-retrospect": JSON.stringify(FEATURE.replies["workflow-retrospect"]),
  };
}

/** A call that never ends by itself. */
export const HANGS = { hold: "for ever" };

/** Starts `workflow run`, and resolves when that call has begun. */
export async function runUpTo(repo: TestRepo, agents: ScriptedAgents, role: string, call = 1) {
  const { ended } = begin(repo, ["workflow", "run", "--trust", "--json"]);
  const early = ended.then(({ stderr }) => ({ pid: stderr }));
  const { pid } = await Promise.race([agents.waitForCall(`workflow-${role}`, call), early]);
  if (typeof pid === "string") throw new Error(`The run ended before ${role} was called.\n${pid}`);
  const run = runningRun(repo);
  return { ended, pid, run, worker: JSON.parse(repo.read(`${RUNS}/${run}/process.json`)).pid as number };
}

function runningRun(repo: TestRepo): string {
  const isRunning = (run: string) => JSON.parse(repo.read(`${RUNS}/${run}/state.json`)).status === "running";
  return readdirSync(join(repo.dir, RUNS)).find(isRunning) ?? "";
}
