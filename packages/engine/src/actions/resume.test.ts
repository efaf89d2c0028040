import { existsSync, rmSync, writeFileSync } from "node:fs";
import { isAlive, processHandleFor } from "@whytrail/system";
import { addModel, logLines, QUESTION, rewind, setUpRunKind, turn } from "@whytrail/testing/runs";
import { expect, test, vi } from "vitest";
import { runPath } from "../storage/home.ts";
import { listRuns } from "../storage/list.ts";
import { appendEvent, readEvents } from "../storage/log.ts";
import { readRun } from "../storage/store.ts";
import { executeRun } from "../worker/execute.ts";
import { removeRun } from "./remove.ts";
import { answerRun, continueRun, resumeRun } from "./resume.ts";
import { startRun } from "./start.ts";

const held = { one: { speak: { hold: "go", text: "fine" } } };
const speak = { execute: (run) => turn(run, "speak") };
const ask = { execute: async (run) => [await turn(run, "speak"), run.ask(QUESTION)][1] };

test("killed after any line of its log or within it, a run pays for no finished step again", async () => {
  let paid: string[] = [];
  const { home, finish, ended } = await setUpRunKind({
    async execute(run) {
      addModel(run, "model", async ({ step, prompt }) => {
        paid.push(step);
        return {
          text: step === "b" && !prompt.includes("no sense") ? "nonsense" : step,
          usage: { input: 10 },
        };
      });
      const say = (step) => turn(run, step, { agent: "model" }).then(({ text }) => text);
      await run.step("effect", () => paid.push("effect"));
      run.say("again");
      const texts = [await say("a"), ...(await Promise.all([say("b"), say("c")]))];
      run.say("again");
      return texts;
    },
  });
  const first = await finish();
  const { id } = first;
  const lines = logLines(home, id);
  const said = () => readEvents(home, id).filter(({ type }) => type === "said").length;
  expect([first.result, paid.length, said()]).toEqual([["a", "b", "c"], 5, 3]);

  for (let kept = 1; kept < lines.length; kept++) {
    for (const torn of ["", `\n${lines[kept]?.slice(0, -1)}`]) {
      rewind(home, id, lines.slice(0, kept).join("\n") + torn);
      const done = readEvents(home, id).filter(
        (event) => event.type === "step" && !event.name.endsWith("cast"),
      );
      expect(readRun(home, id).status).toBe("interrupted");
      paid = [];
      resumeRun(home, id);
      expect(await ended(id)).toMatchObject({ status: "finished", result: first.result, usage: first.usage });
      expect([paid.length, said()]).toEqual([5 - done.length, 3]);
    }
  }
});

test.each([undefined, "", '{"version":1,"id":', "null"])(
  "a state.json of %j is rebuilt from the log",
  async (text) => {
    const { home, finish } = await setUpRunKind({ execute: async () => "result" });
    const state = await finish();
    for (const name of ["state.json", "process.json"]) {
      if (text === undefined) rmSync(runPath(home, state.id, name));
      else writeFileSync(runPath(home, state.id, name), text);
    }
    expect(readRun(home, state.id)).toEqual(state);
  },
);

test("a run with no readable file is listed as damaged, and can be removed", async () => {
  const { home, finish } = await setUpRunKind({ execute: async () => "result" });
  const [{ id }, sound] = [await finish(), await finish()];
  rewind(home, id, "\0\0\0");
  expect(listRuns(home)).toMatchObject({ runs: [{ id: sound.id }], damaged: [{ id }] });
  expect(() => resumeRun(home, id)).toThrow("damaged");
  await removeRun(home, id);
  expect(listRuns(home)).toMatchObject({ damaged: [], total: 1 });
});

test("a process restores its process.json, so that it is not started twice", async () => {
  const { home, start, agents, ended } = await setUpRunKind(speak, held);
  const id = await start();
  await agents.waitForCall("speak");
  rmSync(runPath(home, id, "process.json"));
  await vi.waitUntil(() => readRun(home, id).status === "running", 60_000);
  expect(() => resumeRun(home, id)).toThrow("is running");
  agents.release("go");
  expect((await ended(id)).status).toBe("finished");
});

test.each(["deleted", "handed on"])(
  "a process whose run is %s ends its agent, and writes no more",
  async (fate) => {
    const { home, kind, load, agents } = await setUpRunKind(speak, held);
    const launch = () => ({ handle: processHandleFor(process.pid), release() {} });
    const { id } = await startRun({ ...home, launch }, kind, {});
    const working = executeRun(home, id, load);
    const { pid } = await agents.waitForCall("speak");
    const before = readEvents(home, id);
    if (fate === "deleted") rmSync(runPath(home, id), { recursive: true });
    else
      writeFileSync(
        runPath(home, id, "process.json"),
        JSON.stringify({ pid: process.pid + 1, started: "x" }),
      );
    await working;
    expect(isAlive({ pid, started: "" })).toBe(false);
    expect(readEvents(home, id)).toEqual(fate === "deleted" ? [] : before);
    expect(existsSync(runPath(home, id))).toBe(fate !== "deleted");
  },
);

test("a question takes one fitting answer", async () => {
  const { home, finish, ended, agents } = await setUpRunKind(ask);
  const { id, status, question } = await finish();
  expect({ status, question }).toEqual({ status: "waiting", question: QUESTION });
  expect(() => resumeRun(home, id)).toThrow("is waiting");
  expect(() => answerRun(home, id, { choice: "no" })).toThrow("one of: yes, other");
  expect(() => answerRun(home, id, { choice: "other", text: " " })).toThrow("needs words");
  expect(() => answerRun(home, id, { choice: "yes" }, "earlier")).toThrow("has been answered");
  answerRun(home, id, { choice: "other", text: "slowly" }, "go");
  expect(() => answerRun(home, id, { choice: "yes" })).toThrow("is running");
  expect((await ended(id)).result).toEqual({ choice: "other", text: "slowly" });
  expect(agents.calls()).toHaveLength(1);
});

test("a process goes by the log when its starter died half-way", async () => {
  const { home, finish, load } = await setUpRunKind(ask);
  const { id } = await finish();
  appendEvent(home, id, { type: "answered", question: "go", answer: { choice: "yes" } });
  await executeRun(home, id, load);
  expect(readRun(home, id).status).toBe("waiting");
  appendEvent(home, id, { type: "started" });
  await executeRun(home, id, load);
  expect(readRun(home, id).result).toEqual({ choice: "yes" });
});

test("a kind that swallows its question does not finish", async () => {
  const { finish } = await setUpRunKind({ execute: async (run) => Promise.allSettled([ask.execute(run)]) });
  expect((await finish()).status).toBe("waiting");
});

test("a step that threw is done again, and a finished run goes on with a message", async () => {
  const work = vi.fn().mockRejectedValueOnce(new Error("No disk.")).mockResolvedValue("done");
  const { home, finish, ended } = await setUpRunKind({
    execute: async (run) => [await run.step("work", work), ...run.messages],
  });
  const { id, error } = await finish();
  expect(error).toBe("No disk.");
  resumeRun(home, id);
  expect((await ended(id)).result).toEqual(["done"]);
  continueRun(home, id, "more");
  expect((await ended(id)).result).toEqual(["done", "more"]);
  expect(work).toHaveBeenCalledTimes(2);
});

test("two steps of one name fail the run", async () => {
  const { finish } = await setUpRunKind({
    execute: async (run) => [await run.step("a", () => 1), await run.step("a", () => 2)],
  });
  expect((await finish()).error).toBe("Two steps are named a.");
});

test("a line of a finished step does not silence the same words later", async () => {
  const { home, finish, ended } = await setUpRunKind({
    async execute(run) {
      await run.step("first", () => run.say("Working."));
      run.ask(QUESTION);
      await run.step("second", () => run.say("Working."));
    },
  });
  const { id } = await finish();
  answerRun(home, id, { choice: "yes" });
  await ended(id);
  expect(readEvents(home, id).filter(({ type }) => type === "said")).toHaveLength(2);
});

test("a call shows why the tries before it failed", async () => {
  const script = {
    one: { speak: [{ exit: 1, stderr: "overloaded" }, "nonsense", { hold: "go", text: "fine" }] },
  };
  const { home, start, ended, agents } = await setUpRunKind({ execute: (run) => turn(run, "speak") }, script);
  const id = await start();
  await agents.waitForCall("speak", 3);
  await expect
    .poll(() => readRun(home, id).active[0]?.failures, { timeout: 30_000 })
    .toEqual([expect.stringContaining("overloaded"), "The reply could not be used: no sense"]);
  agents.release("go");
  await ended(id);
});
