import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { listNotes } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { logLines, QUESTION, rewind, setUpRunKind, turn } from "@whytrail/testing/runs";
import { expect, test, vi } from "vitest";
import { cancelRun } from "../actions/cancel.ts";
import { recordRun } from "../actions/record.ts";
import { answerRun, continueRun, resumeRun } from "../actions/resume.ts";
import { startRun } from "../actions/start.ts";
import { readArtifact } from "./artifacts.ts";
import { runPath } from "./home.ts";
import { findRunId, listRuns } from "./list.ts";
import { readRun } from "./store.ts";
import { waitForRun } from "./watch.ts";

test("one run writes to a checkout, until it has ended", async () => {
  const execute = (run, { idle }) =>
    run.writing(run.cwd, async () => {
      await run.writing(run.cwd, async () => {});
      return idle ? "done" : [await turn(run, "edit"), run.ask(QUESTION)];
    });
  const { home, start, finish, ended, agents } = await setUpRunKind(
    { execute },
    { one: { edit: { hold: "go" } } },
  );
  const refusal = async () => (await finish({ idle: true })).error;
  const writer = await start();
  await agents.waitForCall("edit");
  expect(await refusal()).toContain(`Run ${writer} is writing to this checkout. Wait`);
  agents.release("go");
  await ended(writer);
  expect(await refusal()).toContain("answer it");
  rewind(home, writer, logLines(home, writer).slice(0, -1).join("\n"));
  const refused = await finish({ idle: true });
  expect(refused.error).toContain("resume it");
  await cancelRun(home, writer);
  resumeRun(home, refused.id);
  expect((await ended(refused.id)).result).toBe("done");
});

test("worktrees share their runs, each of which stays in its own and writes there", async () => {
  const execute = (run) => run.writing(run.cwd, async () => run.ask(QUESTION) && [run.cwd, run.repo.root]);
  const { repo, home, homeAt, kind, finish, ended } = await setUpRunKind({ execute });
  repo.commit("first");
  repo.git("worktree", "add", "-q", "../linked");
  const linked = await homeAt(join(repo.sandbox.dir, "linked"));
  await finish();
  const { id, status } = await ended((await startRun(linked, kind, {})).id);
  expect(status).toBe("waiting");
  expect(listRuns(linked).total).toBe(2);
  answerRun(home, id, { choice: "yes" });
  expect((await ended(id)).result).toEqual([linked.cwd, linked.cwd]);
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
});

test("outside git, runs are kept in the user's state folder", async () => {
  const { repo, homeAt, kind } = await setUpRunKind({
    execute: async (run) => run.writeArtifact("a.md", "text"),
  });
  const plain = join(repo.sandbox.dir, "plain");
  mkdirSync(plain);
  const home = await homeAt(plain);
  const { id, result } = await waitForRun(home, (await startRun(home, kind, {})).id);
  expect(result).toContain(join(repo.sandbox.dir, "home", ".local", "state", "whytrail", "runs"));
  expect(readArtifact(home, id, "a.md")).toBe("text");
  expect(() => readArtifact(home, id, "../state.json")).toThrow("not the name");
  expect(() => readRun(home, `../${id}`)).toThrow("no run");
});

test("runs are listed newest first by the page, and found by a unique start", async () => {
  const { home, finish } = await setUpRunKind({ execute: async () => "done" });
  const ids: string[] = [];
  for (let made = 0; made < 4; made++) {
    const { id, created_at } = await finish();
    ids.unshift(id);
    await vi.waitUntil(() => Date.now() > Date.parse(created_at));
  }
  mkdirSync(runPath(home, "trial-00000000"));
  const page = listRuns(home, ["trial"], { offset: 1, limit: 2 });
  expect(page).toMatchObject({ runs: ids.slice(1, 3).map((id) => ({ id })), damaged: [], total: 4 });
  expect(listRuns(home, ["debate"]).total).toBe(0);
  const [id = ""] = ids;
  for (const start of [id, id.slice(0, -1), id.slice(6, -1).toUpperCase()])
    expect(findRunId(home, start)).toBe(id);
  expect(() => findRunId(home, "trial")).toThrow("Give more of the id");
  for (const start of ["", "zz", ".."]) expect(() => findRunId(home, start)).toThrow("no run");
});

async function recordable(notes) {
  const staged = await setUpRunKind({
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
