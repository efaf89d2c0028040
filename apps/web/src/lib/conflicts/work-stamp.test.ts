import { readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRepo } from "@whytrail/git";
import { createRepo } from "@whytrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { stampWork } from "./work-stamp.ts";

test("the stamp follows each edit and nothing else, and git's index is never written", async () => {
  const made = createRepo();
  onTestFinished(() => made.sandbox.remove());
  made.commit("feat: start", { "a.ts": "a\n", "b.ts": "b\n" });
  const at = (path) => join(made.dir, path);
  const [repo, index] = [await findRepo(made.dir), readFileSync(at(".git/index"))];
  const stamps = [await stampWork(repo)];

  // A plain `git status` would store this new time in the index.
  utimesSync(at("b.ts"), 1000, 1000);
  expect(await stampWork(repo)).toBe(stamps[0]);

  for (const edit of [
    () => writeFileSync(at("a.ts"), "one\n"),
    () => writeFileSync(at("a.ts"), "one more\n"),
    () => writeFileSync(at("new ü.ts"), "new\n"),
    () => writeFileSync(at("new ü.ts"), "newer\n"),
    () => rmSync(at("a.ts")),
  ]) {
    edit();
    stamps.push(await stampWork(repo));
  }
  expect(new Set(stamps).size).toBe(6);
  expect(await stampWork(repo)).toBe(stamps.at(-1));
  expect(readFileSync(at(".git/index"))).toEqual(index);
});
