import { expect, test, vi } from "vitest";
import { resumeRun } from "./control.ts";
import { addModel, stage, turn } from "./fixtures/stage.ts";
import { listRuns } from "./list.ts";
import { readEvents } from "./log.ts";
import { foldEvents } from "./state.ts";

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
    const { home, finish, ended } = await stage({ execute });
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
  const { home, finish, ended, agents } = await stage({ execute: (run) => turn(run, "a") }, scripts);
  const { id, status } = await finish({}, { minutes: 0.001 });
  expect(status).toBe("out-of-budget");
  agents.release("go");
  resumeRun(home, id, { minutes: 5 });
  expect((await ended(id)).result).toMatchObject({ ok: true, attempts: 1 });
});

test("a call that is under way when the tokens run out is finished and kept", async () => {
  let isRefused = false;
  const { finish } = await stage({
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
  const { home, finish } = await stage({ execute: async () => "done" });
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
  const { home, start } = await stage({ execute });
  for (const tokens of [0, -1, Number.NaN]) await expect(start({}, { tokens })).rejects.toThrow("above 0");
  expect(listRuns(home).total).toBe(0);
});
