import { spawn } from "node:child_process";
import { once } from "node:events";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { isAlive } from "@whytrail/system";
import {
  type AgentScript,
  addRemote,
  BUILT_CLI,
  type Bug,
  bugFixingAgent,
  NODE_BUG,
  type Outcome,
  replyWith,
  scriptAgents,
  type TestRepo,
} from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect } from "vitest";
import { pipelineResultSchema, returnToCallerResultSchema } from "../../packages/debug/src/results/schema.ts";

export const RUNS = ".git/whytrail/runs";
export const lives = (pid: number): boolean => isAlive({ pid, started: "" });
/** npm and Node take longer to start than these tests take to run, and a fix runs the suite four times. */
const QUICK_SUITE = {
  ".context/config.json": '{"commands": {"setup": "", "test": "sh suite.sh"}}',
  "suite.sh": "! grep -q 'first item counts' test/cart.test.js || grep -q 'at = 0' src/cart.js\n",
};
export const NODE_SUITE = { ".context/config.json": '{"commands": {"test": "node test/cart.test.js"}}' };
export const NO_SUITE = { ".context/config.json": '{"commands": {"test": ""}}' };
/** For the Node project, without a start of Node. */
const QUICK_REPRO = "grep 'at = 0' src/cart.js || { echo no total; exit 1; }";
const chain = [{ claim: "The service is down", evidence: { output: "repro", quote: "no total" } }];
export const OUTSIDE = {
  diagnose: replyWith({ ...NODE_BUG.replies.diagnose, verdict: "infrastructure", chain }),
};
const SCHEMAS = { pipeline: pipelineResultSchema, "return-to-caller": returnToCallerResultSchema };

/** A repository with the bug, pushed to a bare remote, and an agent that fixes it. */
export function buggyProject(bug: Bug, steps: AgentScript = {}, files: Record<string, string> = {}) {
  const repo = tempRepo();
  const head = repo.commit("Start", { ...bug.files, ...(bug === NODE_BUG && QUICK_SUITE), ...files });
  const remote = addRemote(repo);
  const agents = scriptAgents(repo.sandbox, { claude: bugFixingAgent(bug, steps) });
  return {
    repo,
    head,
    agents,
    remote,
    /** Each of the remote's refs, as `<name> <sha>`. */
    remoteRefs: () => repo.git("-C", remote, "for-each-ref", "--format=%(refname:short) %(objectname)"),
    debug(mode: keyof typeof SCHEMAS, ...flags: string[]) {
      const args = ["debug", bug.problem, "--mode", mode, "--repro", QUICK_REPRO, "--trust", ...flags];
      return resultOf(mode, repo.whytrail(args));
    },
  };
}

/** Checks that stdout is the mode's JSON, with no field more. */
export function resultOf(mode: keyof typeof SCHEMAS, { status, stdout, stderr }: Outcome) {
  expect(stdout, stderr).toMatch(/^\{/);
  const result = JSON.parse(stdout);
  expect(SCHEMAS[mode].parse(result)).toEqual(result);
  return { ...result, exit: status, reason: result.residuals[0]?.decision_context.decision_reason, stderr };
}

export function begin(repo: TestRepo, args: string[]) {
  const child = spawn(process.execPath, [BUILT_CLI, ...args], { cwd: repo.dir, env: repo.sandbox.env });
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

/** Every file's bytes and mode, the index and the stash. */
export function workOf(repo: TestRepo) {
  const paths = readdirSync(repo.dir)
    .filter((name) => name !== ".git")
    .flatMap((name) => filesIn(repo.dir, name));
  const files = paths.map((path) => [
    path,
    `${lstatSync(join(repo.dir, path)).mode} ${readFileSync(join(repo.dir, path), "latin1")}`,
  ]);
  return {
    files: Object.fromEntries(files),
    index: repo.git("ls-files", "--stage"),
    stash: repo.has(".git/refs/stash"),
  };
}

function filesIn(root: string, path: string): string[] {
  // whytrail's own notes, which git ignores.
  if (path === ".context/current") return [];
  if (!lstatSync(join(root, path)).isDirectory()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesIn(root, `${path}/${name}`));
}
