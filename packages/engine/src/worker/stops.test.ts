import { rmSync, writeFileSync } from "node:fs";
import { isAlive } from "@whytrail/system";
import { addModel, QUESTION, setUpRunKind, turn } from "@whytrail/testing/runs";
import { expect, test, vi } from "vitest";
import { cancelRun } from "../actions/cancel.ts";
import { removeRun } from "../actions/remove.ts";
import { answerRun, continueRun, resumeRun } from "../actions/resume.ts";
import { startRun } from "../actions/start.ts";
import { listRuns } from "../storage/list.ts";
import { readEvents } from "../storage/log.ts";
import { cancelPath } from "../storage/owner.ts";
import { foldEvents } from "../storage/state.ts";

const ask = async (run) => run.ask(QUESTION);

test("a cancel ends parallel calls, cleans up once, and is final, even where the kind swallows it", async () => {
  const cleanUp = vi.fn();
  const execute = (run) => Promise.allSettled([turn(run, "a"), turn(run, "b")]);
  const { home, start, agents } = await setUpRunKind(
    { execute, cleanUp },
    { one: { "*": { hold: "never" } } },
  );
  const id = await start();
  const calls = [await agents.waitForCall("a"), await agents.waitForCall("b")];
  await expect(removeRun(home, id)).rejects.toThrow("Cancel it first");
  const states = await Promise.all([cancelRun(home, id), cancelRun(home, id)]);
  expect(states).toMatchObject([{ status: "cancelled", active: [] }, { status: "cancelled" }]);
  expect(calls.map(({ pid }) => isAlive({ pid, started: "" }))).toEqual([false, false]);
  expect(cleanUp).toHaveBeenCalledOnce();
  expect(() => resumeRun(home, id)).toThrow("is cancelled");
});

test("a cancel does not sit out the delay before a retry", async () => {
  const execute = (run) => turn(run, "a");
  const { home, start, agents } = await setUpRunKind(
    { execute },
    { one: { a: { exit: 1 } } },
    { retryDelayMs: 3_600_000 },
  );
  const id = await start();
  await vi.waitUntil(() => readEvents(home, id).some(({ type }) => type === "said"), 60_000);
  expect((await cancelRun(home, id)).status).toBe("cancelled");
  expect(agents.calls()).toHaveLength(1);
});

test("a cancel that loses to the finish leaves the result, and does not end a later continue", async () => {
  let cancelling: ReturnType<typeof cancelRun> | undefined;
  const { home, finish, ended } = await setUpRunKind({
    async execute(run) {
      cancelling ??= cancelRun(run.home, run.id);
      return run.messages;
    },
  });
  const { id } = await finish();
  expect(await cancelling).toMatchObject({ status: "finished", result: [] });
  await expect(cancelRun(home, id)).rejects.toThrow("nothing to cancel");
  continueRun(home, id, "more");
  expect((await ended(id)).result).toEqual(["more"]);
});

test("an answer does not undo a cancel that is under way", async () => {
  const { home, finish, ended } = await setUpRunKind({ execute: ask });
  const { id } = await finish();
  writeFileSync(cancelPath(home, id), "");
  answerRun(home, id, { choice: "yes" });
  expect((await ended(id)).status).toBe("cancelled");
});

test("a broken config does not stop a cancel", async () => {
  const { repo, home, finish } = await setUpRunKind({ execute: ask });
  const { id } = await finish();
  repo.write({ ".context/config.json": "{broken" });
  expect((await cancelRun(home, id)).status).toBe("cancelled");
});

test("a clean-up that a broken config prevents is reported, and done by the next cancel", async () => {
  const cleanUp = vi.fn();
  const { repo, home, finish } = await setUpRunKind({ execute: ask, cleanUp });
  const { id } = await finish();
  repo.write({ ".context/config.json": "{broken" });
  const error = expect.stringMatching(/Cleaning up failed: .*config\.json/);
  expect(await cancelRun(home, id)).toMatchObject({ status: "failed", error });
  expect(() => resumeRun(home, id)).toThrow("config.json");
  repo.write({ ".context/config.json": "{}" });
  expect((await cancelRun(home, id)).status).toBe("cancelled");
  expect(cleanUp).toHaveBeenCalledOnce();
});

test("a run whose worktree is gone cannot go on, but can be cancelled", async () => {
  const { repo, home, homeAt, kind, ended } = await setUpRunKind({ execute: ask });
  repo.commit("first");
  repo.git("worktree", "add", "-q", "../linked");
  const linked = await homeAt(`${repo.dir}/../linked`);
  const { id } = await ended((await startRun(linked, kind, {})).id);
  rmSync(linked.cwd, { recursive: true });
  expect(() => answerRun(home, id, { choice: "yes" })).toThrow("which is gone");
  expect((await cancelRun(home, id)).status).toBe("cancelled");
});

const COSTLY = { text: "fine", usage: { input: 60, output: 40, costUsd: 0.25 } };

async function execute(run) {
  addModel(run, "model", async () => COSTLY);
  for (const step of "abcdefg") await turn(run, step, { agent: "model" });
  return "done";
}

test.each([
  [{ tokens: 200 }, "200 tokens", { tokens: 300 }],
  [{ cost_usd: 0.5 }, "$0.5", { cost_usd: 0.75 }],
])(
  "a budget of %j stops the run, and a resume grants it again or grants another",
  async (budget, words, more) => {
    const { home, finish, ended } = await setUpRunKind({ execute });
    const { id, ...state } = await finish({}, budget);
    expect(state).toMatchObject({
      status: "out-of-budget",
      error: `Its budget of ${words} is spent.`,
      usage: { calls: 2 },
    });
    expect(state.result).toBeUndefined();
    resumeRun(home, id);
    expect(await ended(id)).toMatchObject({ status: "out-of-budget", usage: { calls: 4 } });
    resumeRun(home, id, more);
    expect(await ended(id)).toMatchObject({ status: "finished", usage: { calls: 7, cost_usd: 1.75 } });
  },
);

test("the time budget cuts a call short", async () => {
  const scripts = { one: { a: { hold: "go", text: "fine" } } };
  const { home, finish, ended, agents } = await setUpRunKind({ execute: (run) => turn(run, "a") }, scripts);
  const { id, status } = await finish({}, { minutes: 0.001 });
  expect(status).toBe("out-of-budget");
  agents.release("go");
  resumeRun(home, id, { minutes: 5 });
  expect((await ended(id)).result).toMatchObject({ ok: true, attempts: 1 });
});

test("a call that is under way when the tokens run out is finished and kept", async () => {
  let isRefused = false;
  const { finish } = await setUpRunKind({
    execute(run) {
      addModel(run, "model", async ({ step, signal }) => {
        if (step === "slow") await vi.waitUntil(() => isRefused, { timeout: 60_000, interval: 5 });
        signal?.throwIfAborted();
        return COSTLY;
      });
      const say = (step) => turn(run, step, { agent: "model" });
      const quick = say("a").then(() => say("b"));
      return Promise.all([say("slow"), quick.finally(() => (isRefused = true))]);
    },
  });
  expect(await finish({}, { tokens: 100 })).toMatchObject({ status: "out-of-budget", usage: { calls: 2 } });
});

test("time spent waiting or interrupted is not counted", async () => {
  const { home, finish } = await setUpRunKind({ execute: async () => "done" });
  const [created] = readEvents(home, (await finish()).id);
  const later = [
    [0, { type: "started" }],
    [1, { type: "stopped", status: "waiting" }],
    [10, { type: "started" }],
    [12, { type: "step", name: "a" }],
    [30, { type: "started" }],
    [34, { type: "stopped", status: "finished" }],
  ].map(([seconds, event]) => ({ ...event, at: new Date(seconds * 1000).toISOString() }));
  expect(foldEvents([created, ...later])?.elapsed_ms).toBe(7000);
});

test("a limit that is not above 0 is refused before anything is stored", async () => {
  const { home, start } = await setUpRunKind({ execute });
  for (const tokens of [0, -1, Number.NaN]) await expect(start({}, { tokens })).rejects.toThrow("above 0");
  expect(listRuns(home).total).toBe(0);
});
