import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cancelRun, readRun, runPath } from "@whytrail/engine";
import { createSandbox, NODE_BUG, PYTHON_BUG, TestRepo } from "@whytrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { EMPTY_CASE, recordOf, SHELL_BUG, SOURCE, saying, shop, TEST } from "../fixtures/shop.ts";
import { debugNotes } from "../record/notes.ts";
import { renderDebug } from "../text/render.ts";

const { repro } = SHELL_BUG;

test("fixes a real bug under node:test, red before green", async () => {
  const bug = NODE_BUG;
  const files = { ...bug.files, ".context/config.json": '{"commands": {"test": "node --test"}}' };
  const { repo, agents, debug } = shop({}, { ...bug, files });
  const record = await debug({ mode: "return-to-caller" });
  expect(record.phases.map(({ state }) => state)).toEqual(Array(5).fill("done"));
  expect(record.attempts).toMatchObject([
    {
      state: "verified",
      red: { tests: { failed: 1 } },
      green: { tests: { passed: 2 } },
      suite_verdict: "passed",
    },
  ]);
  expect(agents.calls().map(({ step, access }) => `${step} ${access}`)).toEqual([
    "investigate read",
    "diagnose read",
    "write-test write",
    "fix write",
  ]);
  expect(repo.git("status", "--porcelain", "-b")).toBe("## fix/cart-total-leaves-out-first-item");
  expect(repo.git("show", `HEAD:${bug.source}`)).toBe(bug.fixedSource.trimEnd());
  expect(repo.git("show", "--name-only", "--format=").split("\n")).toEqual([bug.source, bug.testFile]);
});

test("the commit's entry has the bug, and a later run is told of it", async () => {
  const { repo, agents, debug } = shop();
  expect(repo.whytrail(["init"]).status).toBe(0);
  const record = await debug({ mode: "pipeline" });
  expect(record.delivery).toMatchObject({
    branch: "main",
    commit: repo.git("rev-parse", "HEAD"),
    push: { state: "not-asked" },
  });
  expect(debugNotes(record)).toEqual([]);
  // commitlint's usual rules refuse a long line, and with it the fix.
  expect(repo.git("log", "-1", "--format=%b")).not.toMatch(/.{73}/);
  const [entry] = JSON.parse(repo.whytrail(["history", "--json", "--limit", "1"]).stdout);
  expect(entry.decisions).not.toContainEqual(expect.objectContaining({ source: "message" }));
  expect(entry.bugs).toMatchObject([{ source: "run", root_cause: SHELL_BUG.replies.diagnose.root_cause }]);
  repo.write({ [SOURCE]: SHELL_BUG.fixedSource.replace("sum=0", "sum=0 # let at = 1") });
  const later = await debug({ problem: `Error: wrong\n    at total (${SOURCE}:3:1)` }, "diagnosis");
  expect(later).toMatchObject({ input_kind: "trace", history: { entries: [expect.anything()] } });
  const { prompt = "" } = agents.calls("investigate")[1] ?? {};
  expect(prompt.split("Why the lines of the stack trace were written")[1]).toContain(
    "first price is never added",
  );
  expect(prompt).toContain("fix: count the first item");
});

test("a suite that failed already is reported so, and an old failure stands in for no regression test", async () => {
  const files = { ...SHELL_BUG.files, "test/old.test.sh": 'assert_total 9 "an old failure"\n' };
  const passing = saying("write-test", {}, { [TEST]: `${EMPTY_CASE}assert_total 0 "free" 0\n` });
  const misnamed = saying("write-test", { test_name: "another" }, { [TEST]: SHELL_BUG.regression });
  const record = await shop({ "write-test": [passing, misnamed] }, { ...SHELL_BUG, files }).debug({
    mode: "pipeline",
  });
  expect(record.attempts).toMatchObject([
    { state: "failed", reason: expect.stringContaining("failed before") },
    {
      state: "verified",
      test_name: "the first item counts",
      suite_verdict: "failed-before",
      old_failures: ["an old failure"],
    },
  ]);
  expect(record.handoff).toMatchObject({
    confidence: "medium",
    tests: expect.stringContaining("Still failing: an old failure"),
  });
  expect(renderDebug(record)).not.toMatch(/suite \(.*\) passes/);
});

test("a failing test that is named is the reproduction and the regression test; --no-commit only applies", async () => {
  const files = { ...SHELL_BUG.files, [TEST]: SHELL_BUG.regression };
  const { repo, debug } = shop({ "write-test": saying("write-test") }, { ...SHELL_BUG, files });
  const record = await debug({ problem: TEST, mode: "pipeline", commit: false });
  expect(record).toMatchObject({
    status: "fixed",
    input_kind: "test",
    reproduction: { verdict: "reproduced" },
  });
  expect(repo.git("status", "--porcelain")).toBe(` M ${SOURCE}`);
  expect(debugNotes(record)).toMatchObject([{ fix: "The loop starts at index 0.", files: [SOURCE] }]);
});

test("a worktree is set up, and the checkout is left alone", async () => {
  const config = { commands: { setup: "touch ready", test: "[ -f ready ] && sh check.sh" } };
  const files = {
    ...SHELL_BUG.files,
    ".gitignore": "ready\n",
    ".context/config.json": JSON.stringify(config),
  };
  const { repo, debug } = shop({}, { ...SHELL_BUG, files });
  const { delivery } = await debug({ worktree: true, mode: "return-to-caller" });
  expect(repo.git("status", "--porcelain", "-b", "--ignored")).toBe("## main");
  expect(repo.git("show", `${delivery.branch}:${SOURCE}`)).toBe(SHELL_BUG.fixedSource.trimEnd());
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("outside git a real bug under unittest is fixed, and nothing is committed", async () => {
  const sandbox = createSandbox();
  onTestFinished(sandbox.remove);
  const folder = new TestRepo(sandbox, join(sandbox.dir, "plain"));
  mkdirSync(folder.dir);
  folder.write(PYTHON_BUG.files);
  const { delivery } = await shop({}, PYTHON_BUG, folder).debug({ mode: "pipeline" });
  expect(delivery).toEqual({
    applied: true,
    files: [PYTHON_BUG.source, PYTHON_BUG.testFile],
    not_committed: expect.stringContaining("not in a git"),
  });
  expect([folder.read(PYTHON_BUG.source), folder.has(".git")]).toEqual([PYTHON_BUG.fixedSource, false]);
});

test("a run whose agent fails is cleaned up, and resumes without paying for finished turns; a refused commit is reported", async () => {
  const good = saying("fix", {}, { [SOURCE]: SHELL_BUG.fixedSource });
  const broken = { sh: `echo junk >>${SOURCE}; touch junk`, exit: 1 };
  const { repo, agents, start, answer, resume, state } = shop({
    fix: [broken, broken, broken, broken, good],
  });
  const before = state();
  writeFileSync(join(repo.dir, ".git/hooks/pre-commit"), "#!/bin/sh\necho lint failed; exit 1\n", {
    mode: 0o755,
  });
  const id = await start({ mode: "pipeline", push: true });
  expect(await answer(id)).toMatchObject({ status: "failed", error: expect.stringContaining('"fix"') });
  expect(state()).toBe(before);
  expect(existsSync(agents.calls("fix")[0]?.cwd ?? ".")).toBe(false);
  await resume(id);
  expect(recordOf(await answer(id)).delivery).toEqual({
    applied: true,
    branch: "main",
    files: [SOURCE, TEST],
    not_committed: expect.stringContaining("lint failed"),
    stopped_by: "git",
  });
  expect(repo.read(TEST)).toBe(SHELL_BUG.regression);
  expect(agents.calls().filter(({ step }) => step !== "fix")).toHaveLength(3);
});

test("uncommitted work is found to be the cause, and cancelling leaves it as it was", async () => {
  const { repo, home, start, answer, state } = shop();
  repo.commit("fix: count all", { [SOURCE]: SHELL_BUG.fixedSource });
  repo.write({ [SOURCE]: SHELL_BUG.files[SOURCE] ?? "" });
  const before = state();
  const id = await start({ repro });
  expect((await answer(id)).progress).toMatchObject({
    reproduction: { verdict: "reproduced", runs: { length: 3 }, at_head: { verdict: "uncommitted-work" } },
    scope: { dirty_files: [SOURCE], started_on_default_branch: true },
  });
  const store = runPath(await home(), id, "checkout", "store");
  expect(existsSync(store)).toBe(true);
  await cancelRun(await home(), id);
  expect(existsSync(store)).toBe(false);
  expect(readRun(await home(), id).status).toBe("cancelled");
  expect(state()).toBe(before);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("a pasted log is recorded under one readable line, without noise or anybody's folders", async () => {
  const { repo, debug } = shop();
  repo.whytrail(["init"]);
  const problem = `CI is red on main:
npm notice New major version of npm available!
  12 passing (4s)
  1 failing

  1) cart
       counts the first item of GET /api/cart/1 in ${repo.dir}:
     Error: expected 5, got 3
      at total (${repo.dir}/${SOURCE}:3:1)
      at load (/builds/shop/src/load.js:8:2)
      at process.processImmediate (node:internal/timers:483:21)
  ----
      at ${repo.dir}/node_modules/supertest/lib/test.js:308:13
The log is in /home/ada/logs`;
  const { handoff } = await debug({ problem, mode: "pipeline" });
  const headline = "CI is red on main: Error: expected 5, got 3";
  expect(handoff?.problem).toBe(headline);
  const [entry] = JSON.parse(repo.whytrail(["history", "--json", "--limit", "1"]).stdout);
  expect(entry.bugs[0].symptom.split("\n")).toEqual([
    headline,
    `1) cart counts the first item of GET /api/cart/1 in .: Error: expected 5, got 3 at total (./${SOURCE}:3:1) at load (load.js:8:2) The log is in ~/logs`,
  ]);
});

test("the progress has the command that is running, and the result has none", async () => {
  const { repo, home, start, answer } = shop();
  const signal = join(repo.sandbox.dir, "go-on");
  const waiting = `until [ -f '${signal}' ]; do sleep 0.05; done; ${repro}`;
  const id = await start({ repro: waiting });
  const progress = async () => readRun(await home(), id).progress;
  try {
    await expect.poll(progress, { timeout: 30_000 }).toMatchObject({ running: { command: waiting } });
  } finally {
    writeFileSync(signal, "");
  }
  expect(recordOf(await answer(id, "diagnosis"))).not.toHaveProperty("running");
});

test("recent commits begin with the newest, even if it is not in a file of the trace", async () => {
  const { repo, debug } = shop();
  repo.commit("docs: describe the cart", { "README.md": "A cart.\n" });
  const { history } = await debug({ problem: `Error: wrong\n    at total (${SOURCE}:3:1)` }, "diagnosis");
  expect(history?.commits.map(({ subject }) => subject)).toEqual([
    "docs: describe the cart",
    "feat: add the cart",
  ]);
});
