import { rmSync, writeFileSync } from "node:fs";
import { isAlive } from "@whytrail/agents/process";
import { expect, test, vi } from "vitest";
import { cancelRun } from "./cancel.ts";
import { answerRun, continueRun, resumeRun } from "./control.ts";
import { QUESTION, stage, turn } from "./fixtures/stage.ts";
import { readEvents } from "./log.ts";
import { cancelPath } from "./owner.ts";
import { removeRun } from "./remove.ts";
import { startRun } from "./start.ts";

const ask = async (run) => run.ask(QUESTION);

test("a cancel ends parallel calls, cleans up once, and is final, even where the kind swallows it", async () => {
  const cleanUp = vi.fn();
  const execute = (run) => Promise.allSettled([turn(run, "a"), turn(run, "b")]);
  const { home, start, agents } = await stage({ execute, cleanUp }, { one: { "*": { hold: "never" } } });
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
  const { home, start, agents } = await stage(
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
  const { home, finish, ended } = await stage({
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
  const { home, finish, ended } = await stage({ execute: ask });
  const { id } = await finish();
  writeFileSync(cancelPath(home, id), "");
  answerRun(home, id, { choice: "yes" });
  expect((await ended(id)).status).toBe("cancelled");
});

test("a broken config does not stop a cancel", async () => {
  const { repo, home, finish } = await stage({ execute: ask });
  const { id } = await finish();
  repo.write({ ".context/config.json": "{broken" });
  expect((await cancelRun(home, id)).status).toBe("cancelled");
});

test("a clean-up that a broken config prevents is reported, and done by the next cancel", async () => {
  const cleanUp = vi.fn();
  const { repo, home, finish } = await stage({ execute: ask, cleanUp });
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
  const { repo, home, homeAt, kind, ended } = await stage({ execute: ask });
  repo.commit("first");
  repo.git("worktree", "add", "-q", "../linked");
  const linked = await homeAt(`${repo.dir}/../linked`);
  const { id } = await ended((await startRun(linked, kind, {})).id);
  rmSync(linked.cwd, { recursive: true });
  expect(() => answerRun(home, id, { choice: "yes" })).toThrow("which is gone");
  expect((await cancelRun(home, id)).status).toBe("cancelled");
});
