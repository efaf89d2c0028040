import { expect, test } from "vitest";
import { SHELL_BUG, SOURCE, saying, shop, TEST } from "../fixtures/shop.ts";

const PIPELINE = { mode: "pipeline" } as const;

test("commands that are not approved block the run before a model is paid", async () => {
  const { repo, agents, debug } = shop();
  repo.write({ "mine.txt": "" });
  const record = await debug({ ...PIPELINE, trust: false });
  expect(record.scope).toMatchObject({
    head: repo.git("rev-parse", "HEAD"),
    dirty_files: ["mine.txt"],
    started_on_default_branch: true,
  });
  expect(record).toMatchObject({ status: "blocked", blockers: [expect.stringContaining("--trust")] });
  expect(record.phases.every(({ outcome }) => outcome !== "")).toBe(true);
  expect(agents.calls()).toEqual([]);
});

test("the fixer's doubt goes to a person", async () => {
  const { debug, state } = shop({
    fix: saying("fix", { change: "unsure" }, { [SOURCE]: SHELL_BUG.fixedSource }),
  });
  const before = state();
  expect(await debug(PIPELINE)).toMatchObject({
    status: "needs-human",
    escalation: { options: { length: 1 } },
  });
  expect(state()).toBe(before);
});

test("a repaired check that fails again needs a person, unless the cause is outside; so do the user's edits", async () => {
  const { repo, agents, debug } = shop({
    diagnose: [saying("diagnose"), saying("diagnose", { outside_cause: "base-merge" })],
  });
  const checks = [
    { key: "lint", recur: 0 },
    { key: "unit", recur: 1 },
  ];
  repo.write({
    "t.json": JSON.stringify({ recurring_checks: checks }),
    [SOURCE]: `${repo.read(SOURCE)}# mine\n`,
  });
  const input = { ...PIPELINE, trajectory: "t.json" };
  expect(await debug(input)).toMatchObject({ status: "needs-human", escalation: { checks: ["unit"] } });
  expect(await debug(input)).toMatchObject({
    status: "blocked",
    blockers: [expect.stringContaining(SOURCE)],
  });
  expect(agents.calls("write-test")).toEqual([]);
});

test("only a failure that does not come every time is flaky infrastructure", async () => {
  const chain = [{ claim: "The registry is down", evidence: { output: "repro", quote: "ECONNRESET" } }];
  const { debug } = shop({ diagnose: saying("diagnose", { verdict: "infrastructure", chain }) });
  const once = "[ -f ../seen ] || { touch ../seen; echo ECONNRESET; false; }";
  expect(await debug({ ...PIPELINE, repro: once })).toMatchObject({
    status: "flaky-infra",
    reproduction: { verdict: "flaky" },
  });
  expect(await debug({ ...PIPELINE, repro: "echo ECONNRESET; false" })).toMatchObject({
    status: "diagnosed",
  });
});

test("a missing test runner or repro blocks the run before a model is paid", async () => {
  const files = { ...SHELL_BUG.files, "check.sh": "no-such-runner test/\n" };
  const { agents, debug } = shop({}, { ...SHELL_BUG, files });
  expect(await debug(PIPELINE)).toMatchObject({
    status: "blocked",
    summary: expect.stringContaining("no-such-runner was not found"),
  });
  expect((await debug({ ...PIPELINE, repro: "ndoe repro.js" })).summary).toContain("ndoe was not found");
  expect(agents.calls()).toEqual([]);
});

test("a fix that holds a credential is neither committed nor pushed", async () => {
  const body = "aB3dE6gH9".repeat(4);
  const { repo, debug } = shop({
    fix: saying("fix", {}, { [SOURCE]: `${SHELL_BUG.fixedSource}# ghp_${body}\n` }),
  });
  const record = await debug({ ...PIPELINE, push: true });
  expect(record.delivery).toEqual({
    applied: true,
    branch: "main",
    files: [SOURCE, TEST],
    stopped_by: "secret",
    not_committed: expect.stringContaining("credential on line 7"),
  });
  expect(repo.git("log", "--format=%s")).toBe("feat: add the cart");
  expect(JSON.stringify(record)).not.toContain(body);
});
