import { existsSync } from "node:fs";
import { continueRun, runPath } from "@whytrail/engine";
import { expect, test } from "vitest";
import { EMPTY_CASE, recordOf, SHELL_BUG, SOURCE, saying, shop, TEST } from "../fixtures/shop.ts";
import { readDebugOutcome } from "../results/outcome.ts";
import { returnToCallerResult } from "../results/unattended.ts";

const { files, fixedSource, repro } = SHELL_BUG;

test("a fix that edits the reproduction's script stands only with a yes", async () => {
  const fix = saying("fix", {}, { [SOURCE]: fixedSource, "repro.sh": "true\n" });
  const { asked, debug } = shop({ fix }, { ...SHELL_BUG, files: { ...files, "repro.sh": repro } });
  const record = await debug(
    { repro: "sh repro.sh", commit: false },
    "fix",
    "reject",
    "fix",
    "accept",
    "skip",
  );
  expect(asked[1]).toMatchObject({ id: "divergent-fix-1", detail: expect.stringContaining("runs repro.sh") });
  expect(record).toMatchObject({
    status: "fixed",
    attempts: [{ state: "divergent" }, { state: "verified" }],
    divergence: [expect.stringContaining("proves nothing")],
  });
});

test("a file that the user edits meanwhile blocks the run, which names no branch and keeps no copies", async () => {
  const { repo, agents, home, start, answer } = shop({
    fix: { ...saying("fix", {}, { [SOURCE]: fixedSource }), hold: "fix" },
  });
  const id = await start({ mode: "return-to-caller" });
  await agents.waitForCall("fix");
  repo.write({ [SOURCE]: "# mine\n" });
  agents.release("fix");
  const state = await answer(id);
  expect(recordOf(state)).toMatchObject({ status: "blocked", attempts: [{ state: "blocked" }] });
  expect(returnToCallerResult(readDebugOutcome(state))).toMatchObject({
    status: "blocked",
    branch: "main",
    blockers: [expect.stringContaining(SOURCE)],
  });
  expect([repo.git("branch"), repo.read(SOURCE)]).toEqual(["* main", "# mine\n"]);
  expect(existsSync(runPath(await home(), id, "checkout", "store"))).toBe(false);
  // A replay without the copies, as after a kill at the very end.
  continueRun(await home(), id, "again");
  expect(recordOf(await answer(id))).toEqual(recordOf(state));
});

test("a setup that fails stops the run before a model is paid, and leaves no worktree", async () => {
  const config = JSON.stringify({ commands: { setup: "echo no network; false", test: "sh check.sh" } });
  const bug = { ...SHELL_BUG, files: { ...files, ".context/config.json": config } };
  const { repo, agents, start, answer } = shop({}, bug);
  expect(await answer(await start({ worktree: true }))).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/could not be set up.*no network/s),
  });
  expect(agents.calls()).toEqual([]);
  expect(repo.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("after a flaky reproduction, one pass does not verify a fix", async () => {
  const { debug } = shop();
  // Runs 1 to 3 reproduce. With the fix, run 4 passes and run 5 fails.
  const flaky = "echo >>../runs; case $(($(wc -l <../runs))) in 1|5) false ;; esac";
  expect(await debug({ repro: flaky }, "fix", "diagnosis")).toMatchObject({
    reproduction: { verdict: "flaky" },
    attempts: [{ state: "failed", reason: expect.stringContaining("reproduction still fails") }],
    delivery: { applied: false },
  });
});

test("a test that fails only the first time proves no fix", async () => {
  const cold = `${EMPTY_CASE}assert_total "$(cat ../warm)" "the first item counts"\necho 0 >../warm\n`;
  const { debug } = shop({
    "write-test": saying("write-test", {}, { [TEST]: cold }),
    fix: saying("fix", {}, { [SOURCE]: `${files[SOURCE]}# mended\n` }),
  });
  expect((await debug({}, "fix", "diagnosis")).attempts).toMatchObject([
    { state: "failed", reason: expect.stringContaining("without the fix too") },
  ]);
});
