// The deadlines that docs/ states, each tried from both sides on a clock that the test moves.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { testAgent } from "@whytrail/agents";
import { createRedactor } from "@whytrail/redact";
import { runProcess } from "@whytrail/system";
import { scriptAgents } from "@whytrail/testing";
import { afterEach, expect, test, vi } from "vitest";
import { json, project as reviewed } from "../../packages/review/src/fixtures/project.ts";
import { critique } from "../../packages/review/src/fixtures/replies.ts";
import { withLock } from "../../packages/search/src/db/lock.ts";
import { executeCommand } from "../../packages/workspace/src/commands/execute.ts";
import { pushBranch } from "../../packages/workspace/src/github/push.ts";
import { inRepo, thrown } from "./large/limit.ts";

const TEN_MINUTES = 600_000;
const HELD = ": >ready; until [ -f go ]; do sleep 0.01; done";

afterEach(() => vi.useRealTimers());

async function until(holds) {
  while (!holds()) await sleep(2);
}

/** What `start` gives when its process, which runs `HELD`, is let go after `ms`. */
const heldFor = (start) =>
  inRepo(async (ms, project, repo) => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const outcome = start(project, repo);
    await until(() => existsSync(join(project.dir, "ready")));
    const timers = vi.getTimerCount();
    // Once a timer has fired, letting go would race with what it does.
    if (vi.advanceTimersByTime(ms).getTimerCount() === timers) project.write({ go: "" });
    vi.useRealTimers();
    return await outcome;
  });

const command = heldFor(async ({ dir, sandbox: { env } }) => {
  const setting = { redactor: createRedactor(), home: { env }, roster: { keyVariables: [] } };
  return (await executeCommand(setting, HELD, { cwd: dir })).problem;
});

const push = heldFor(async (project, repo) => {
  project.commit("first");
  project.git("init", "-q", "--bare", "remote");
  project.git("remote", "add", "origin", "./remote");
  writeFileSync(join(repo.gitDir, "hooks/pre-push"), `#!/bin/sh\n${HELD}\n`, { mode: 0o755 });
  return (await pushBranch(repo, "main", { env: project.sandbox.env })).reason;
});

const call = heldFor(async ({ dir, sandbox }) => {
  scriptAgents(sandbox, { a: { test: { sh: `cd '${dir}'; ${HELD}`, text: "ready" } } });
  return (await testAgent("a", { env: sandbox.env })).message;
});

async function review(ms) {
  const [text] = json(critique("APPROVE"));
  const { agents, review } = await reviewed({ hold: "go", text });
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  try {
    const ended = review();
    await agents.waitForCall("review");
    now.mockReturnValue(ms);
    // The run looks at the clock ten times a second.
    vi.advanceTimersByTime(100);
    now.mockRestore();
    agents.release("go");
    const { status, error } = await ended;
    return status === "finished" ? undefined : `${status}: ${error}`;
  } finally {
    now.mockRestore();
  }
}

const index = inRepo(async (ms, { dir }) => {
  const path = join(dir, "lock");
  const { waiting } = await withLock(path, async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    let [waits, hasEnded] = [0, false];
    const onWait = () => waits++ === 0 && vi.advanceTimersByTime(ms);
    const waiting = thrown(() => withLock(path, async () => {}, onWait)).finally(() => {
      hasEnded = true;
    });
    await until(() => waits > 1 || hasEnded);
    return { waiting };
  });
  return waiting;
});

test.skipIf(process.platform === "win32").for([
  ["a command", TEN_MINUTES - 1, command, "cut off after 600 s"],
  ["a push", TEN_MINUTES - 1, push, "cut off after 600 s"],
  ["an agent's call", TEN_MINUTES - 1, call, "within 600 s"],
  ["a review", 6 * TEN_MINUTES - 1, review, "60 minutes is spent"],
  ["the wait for the index", TEN_MINUTES, index, "10 minutes"],
])("%s may take %i ms, and no more", async ([, limit, attempt, words]) => {
  expect(await attempt(limit)).toBeUndefined();
  expect(await attempt(limit + 1)).toContain(words);
});

const survives = inRepo(async (ms, { dir, sandbox: { env } }) => {
  const has = (file) => existsSync(join(dir, file));
  const cancel = new AbortController();
  const argv = ["sh", "-c", `trap ': >asked' TERM; ${HELD}; : >done`];
  const limits = { timeoutMs: TEN_MINUTES, maxBytes: 1000, signal: cancel.signal };
  let hasEnded = false;
  const ended = thrown(() => runProcess({ argv, cwd: dir, env, ...limits, onOutput() {} })).then(() => {
    hasEnded = true;
  });
  await until(() => has("ready"));
  const now = vi.spyOn(performance, "now").mockReturnValue(0);
  try {
    cancel.abort();
    await until(() => has("asked"));
    now.mockClear().mockReturnValue(ms);
    // More looks at the clock than come before a kill.
    await until(() => hasEnded || now.mock.calls.length > 6);
    writeFileSync(join(dir, "go"), "");
    await ended;
    return has("done");
  } finally {
    now.mockRestore();
  }
});

test.skipIf(process.platform === "win32")("a process that is asked to end has 3 seconds", async () => {
  expect([await survives(2999), await survives(3000)]).toEqual([true, false]);
});
