import { findRepo } from "@whytrail/git";
import { listNotes } from "@whytrail/history/notes";
import { expect, test } from "vitest";
import { continueRun } from "./control.ts";
import { QUESTION, stage } from "./fixtures/stage.ts";
import { recordRun } from "./record.ts";
import { readRun } from "./store.ts";

async function recordable(notes) {
  const staged = await stage({
    execute: async (run, { asks }) => (asks ? run.ask(QUESTION) : run.messages),
    notes,
  });
  staged.repo.write({ ".context/config.json": "{}" });
  const texts = async () => (await listNotes(await findRepo(staged.repo.dir))).map(({ text }) => text);
  return { ...staged, texts, record: (id) => recordRun(staged.home, id, staged.load) };
}

test("a result is recorded once, also when two ask at the same moment, and again once it has changed", async () => {
  const { home, finish, ended, record, texts } = await recordable((said) => [
    { decision: said[0] ?? "Use a queue" },
  ]);
  const { id } = await finish();
  const [first, second] = await Promise.allSettled([record(id), record(id)]);
  expect(first).toMatchObject({ value: [{ source: "run" }] });
  expect(second.status).toBe("rejected");
  await expect(record(id)).rejects.toThrow("has been recorded");
  continueRun(home, id, "Use two");
  expect((await ended(id)).recorded_at).toBeUndefined();
  await record(id);
  expect(await texts()).toEqual(["**Decision**: Use a queue", "**Decision**: Use two"]);
});

test("a record that failed half-way is completed, not doubled", async () => {
  const second = { decision: "" };
  const { home, finish, record, texts } = await recordable(() => [{ decision: "First" }, second]);
  const { id } = await finish();
  await expect(record(id)).rejects.toThrow("empty");
  expect(readRun(home, id).recorded_at).toBeUndefined();
  second.decision = "Second";
  await record(id);
  expect(await texts()).toEqual(["**Decision**: First", "**Decision**: Second"]);
});

test("a run with no result, or an empty one, is not recorded", async () => {
  const { finish, record } = await recordable(() => []);
  await expect(record((await finish({ asks: true })).id)).rejects.toThrow("is waiting");
  await expect(record((await finish()).id)).rejects.toThrow("reached nothing");
});
