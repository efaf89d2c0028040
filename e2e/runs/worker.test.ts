import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { isAlive } from "@whytrail/system";
import { scriptAgents } from "@whytrail/testing";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test, vi } from "vitest";

const CLI = process.env.WHYTRAIL_TEST_CLI ?? join(import.meta.dirname, "../../dist/cli/whytrail.cjs");
const RUNS = ".git/whytrail/runs";
const PROPOSAL = "PROPOSE: Keep jobs in Postgres.";
const lives = (pid: number) => isAlive({ pid, started: "" });

function begin(repo, args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd: repo.dir,
    env: { ...repo.sandbox.env, ...env },
  });
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

/** A debate whose proposal is in, and whose challenger is thinking. */
async function midway(env = {}) {
  const repo = tempRepo();
  const challenge = [{ hold: "never" }, { hold: "go", text: "VERDICT: none" }];
  const agents = scriptAgents(repo.sandbox, { one: { propose: PROPOSAL, challenge } });
  const command = begin(repo, ["debate", "Where do jobs go?"], env);
  const agent = (await agents.waitForCall("challenge")).pid;
  const id = repo.run("ls", [RUNS]).stdout.trim();
  await vi.waitUntil(() => repo.has(`${RUNS}/${id}/children/${agent}.json`), 60_000);
  const worker = JSON.parse(repo.read(`${RUNS}/${id}/process.json`)).pid;
  return { repo, agents, command, agent, id, worker };
}

test("a killed run is resumed once, ends its orphan, and repeats no finished turn", async () => {
  const { repo, agents, command, agent, id, worker } = await midway();
  process.kill(worker, "SIGKILL");
  const advice = expect.stringContaining(`whytrail runs resume ${id}`);
  expect(await command.ended).toEqual({ status: 1, stdout: "", stderr: advice });
  expect(lives(agent)).toBe(true);

  const resumes = [1, 2].map(() => begin(repo, ["runs", "resume", id.slice(7, 11), "--verbose"]).ended);
  expect(await Promise.race(resumes)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is running"),
  });
  await agents.waitForCall("challenge", 2);
  expect(lives(agent)).toBe(false);
  agents.release("go");
  const winner = (await Promise.all(resumes)).find(({ status }) => status === 0);
  expect(winner?.stdout).toContain("Keep jobs in Postgres");
  expect(winner?.stderr).toContain("VERDICT: none");
  expect(agents.calls().map(({ step }) => step)).toEqual(["propose", "challenge", "challenge"]);
});

test("a run outlives its command, and a cancel after its death ends the orphan", async () => {
  const { repo, command, agent, id, worker } = await midway();
  command.child.kill("SIGKILL");
  await command.ended;
  expect(repo.whytrail(["runs"]).stdout).toMatch(new RegExp(`^${id}  running .* Where do jobs go\\?\n$`));
  process.kill(worker, "SIGKILL");
  expect(JSON.parse(repo.whytrail(["runs", "cancel", id, "--json"]).stdout).status).toBe("cancelled");
  expect(lives(agent)).toBe(false);
});

test.each([
  ["command", "SIGINT", "was cancelled"],
  ["worker", "SIGTERM", "was interrupted"],
  ["worker", "SIGUSR2", "failed. A stray fault."],
])("when the %s gets %s, no agent is left and the run %s", async (target, signal, outcome) => {
  const fault = "process.on('SIGUSR2', () => { throw new Error('A stray fault.'); })";
  const NODE_OPTIONS = signal === "SIGUSR2" ? `--import "data:text/javascript,${fault}"` : "";
  const { command, agent, worker } = await midway({ NODE_OPTIONS });
  process.kill(target === "worker" ? worker : command.child.pid, signal);
  expect(await command.ended).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(outcome) });
  expect(lives(agent)).toBe(false);
});

test("a run folder of format 1 is shown, resumed, recorded and removed", () => {
  const repo = tempRepo();
  const id = "debate-0f1e2d3c";
  cpSync(join(import.meta.dirname, "fixtures/v1"), join(repo.dir, RUNS), { recursive: true });
  for (const file of ["events.jsonl", "state.json"].map((name) => `${RUNS}/${id}/${name}`)) {
    repo.write({ [file]: repo.read(file).replace('"/project"', JSON.stringify(repo.dir)) });
  }
  repo.write({ ".context/config.json": "{}" });
  const agents = scriptAgents(repo.sandbox, { one: { challenge: "VERDICT: none" } });
  const runs = (command) => JSON.parse(repo.whytrail(["runs", command, "0f1e", "--json"]).stdout);

  expect(runs("show")).toMatchObject({ id, status: "interrupted", usage: { calls: 1 }, result: null });
  expect(runs("resume")).toMatchObject({ stop_reason: "no-critical" });
  expect(agents.calls()).toMatchObject([
    { step: "challenge", prompt: expect.stringContaining("in Postgres") },
  ]);
  expect(runs("record").notes).toMatchObject([{ text: expect.stringContaining("Keep jobs in Postgres") }]);
  expect(runs("remove")).toEqual({ id, removed: true });
  expect(repo.has(`${RUNS}/${id}`)).toBe(false);
});

test("without a terminal a question is left waiting, with the command that answers it", () => {
  const repo = tempRepo();
  scriptAgents(repo.sandbox, { one: { "*": { exit: 1 } } });
  const { status, stdout, stderr } = repo.whytrail(["review", "start", "jobs", "--json"]);
  const [, command = ""] = /whytrail (runs answer \S+ abandon)/.exec(stderr) ?? [];
  expect([status, JSON.parse(stdout).status, command]).toEqual([
    1,
    "waiting",
    expect.stringContaining("review-"),
  ]);
  const answered = repo.whytrail([...command.split(" "), "--json"]);
  expect(JSON.parse(answered.stdout)).toMatchObject({ status: "abandoned" });
  expect(answered.stderr).not.toContain("failed at");
});

test("Ctrl+C during --continue records nothing, and leaves the earlier result to record", async () => {
  const repo = tempRepo();
  repo.write({ ".context/config.json": "{}" });
  const propose = [PROPOSAL, { hold: "never" }];
  const agents = scriptAgents(repo.sandbox, { one: { propose, challenge: "VERDICT: none" } });
  repo.whytrail(["debate", "Where do jobs go?"]);
  const id = repo.run("ls", [RUNS]).stdout.trim();
  const command = begin(repo, ["debate", "--continue", id, "--record"]);
  await agents.waitForCall("propose", 2);
  command.child.kill("SIGINT");
  expect(await command.ended).toMatchObject({ status: 1, stderr: expect.stringContaining("was cancelled") });
  expect(repo.whytrail(["runs", "record", id]).stdout).toContain("as 1 note");
});
