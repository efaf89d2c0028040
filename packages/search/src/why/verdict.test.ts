import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { FILE, line } from "../fixtures/repo.ts";
import { explainCode } from "./lazy.ts";

const why = (repo, path, start = 1) => explainCode(repo.dir, { path, start });
const summaries = ({ entries }) => entries.map(({ summary }) => summary);

test.each([
  [{ decisions: ["Stream rows, since they do not fit"] }, true],
  [{ decisions: [{ title: "Stream rows", source: "note" }] }, true],
  [{ bugs: ["Hangs when the pool is empty"] }, true],
  [{ decisions: [{ title: "Add zod", source: "diff" }] }, false],
  [{ bugs: [{ symptom: "typo", source: "message" }] }, false],
])("whether %j explains a line", async (said, explained) => {
  const repo = tempRepo();
  repo.commit("one", { "a.ts": "a\n", [FILE]: line(1, "one", said) });
  expect(await why(repo, "a.ts")).toMatchObject({ explained, total: 1 });
});

test("a commit's only entry is shown for a file that it does not list; several, or a decision record, are not", async () => {
  const repo = tempRepo();
  const files = ["other.ts"];
  let history = line(1, "one", { files, decisions: ["General", { title: "Other", files }] });
  repo.commit("one", { "a.ts": "a\n", [FILE]: history });
  history += line(2, "two", { files }) + line(3, "three", { files });
  repo.commit("two", { "b.ts": "b\n", [FILE]: history });
  history += line(4, "record", { files, adr: { status: "accepted" } });
  repo.commit("three", { "c.ts": "c\n", [FILE]: history });
  expect([await why(repo, "a.ts"), await why(repo, "b.ts"), await why(repo, "c.ts")]).toMatchObject([
    { entries: [{ decisions: [{ title: "General" }] }], remarks: [expect.stringMatching(/does not list/)] },
    { entries: [], remarks: [expect.stringMatching(/^None of the entries for line 1 /)] },
    { entries: [{ summary: "three", origin: "git-log" }], remarks: [] },
  ]);
});

test("a line that a revert brought back has its first reason too, and the revert's own lines do not", async () => {
  const repo = tempRepo();
  repo.commit("first", { "a.ts": "one\n" });
  const second = repo.commit("second", { "a.ts": "two\n" });
  repo.commit(`undo\n\nThis reverts commit ${second}.`, { "a.ts": "own\none\n" });
  expect(summaries(await why(repo, "a.ts", 2)).sort()).toEqual(["first", "undo"]);
  expect(summaries(await why(repo, "a.ts", 1))).toEqual(["undo"]);
  repo.commit("third (#3)", { "a.ts": "own\n" });
  repo.commit('Revert "third" (#4)', { "a.ts": "own\none\n" });
  expect(summaries(await why(repo, "a.ts", 2)).sort()).toEqual(['Revert "third" (#4)', "first", "undo"]);
});
