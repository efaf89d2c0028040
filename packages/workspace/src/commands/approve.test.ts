import { createHash } from "node:crypto";
import { answerRun, pathDigest } from "@whytrail/engine";
import { createRedactor } from "@whytrail/redact";
import { setUpRunKind } from "@whytrail/testing/runs";
import { expect, test } from "vitest";
import { askToApprove } from "./approve.ts";
import { runCommandStep } from "./execute.ts";
import { whyRefused } from "./refusal.ts";
import { isApproved, rememberApproval } from "./remembered-approvals.ts";

const scripts = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });

/** A run that wants `npm test` twice. */
async function project() {
  const wanted = [{ command: "npm test", purpose: "run the tests", from: "model" as const }];
  const staged = await setUpRunKind({
    execute: async (run, terms) => [
      await askToApprove(run, wanted, terms),
      await askToApprove(run, wanted, terms),
    ],
  });
  staged.repo.write(scripts("node --test"));
  const answer = ({ id }, choice) => staged.ended(answerRun(staged.home, id, { choice }).id);
  return { ...staged, answer };
}
const YES = [{ ok: true }, { ok: true }];

test("once lasts for the run, and always until the script changes", async () => {
  const { repo, finish, answer } = await project();
  const first = await finish();
  expect(first.question.detail).toMatch(/Written by a model.*```\nnpm test\n```.*test: node --test/s);
  expect((await answer(first, "once")).result).toEqual(YES);
  expect((await answer(await finish(), "always")).result).toEqual(YES);
  expect((await finish({ unattended: true })).result).toEqual(YES);
  repo.write(scripts("node other.js\u202e"));
  expect((await finish()).question.detail).toContain("test: node other.js\\u{202e}");
});

test("a yes does not cover a script that changed while the run waited", async () => {
  const { repo, home, finish, answer } = await project();
  const asked = await finish();
  repo.write(scripts("node other.js"));
  const again = await answer(asked, "always");
  expect(again.question.detail).toContain("other.js");
  expect(isApproved(home, "npm test")).toBe(false);
  expect((await answer(again, "no")).result[1]).toEqual({
    ok: false,
    reason: "You did not approve `npm test`.",
  });
});

test("unattended, it needs trust, which is not remembered", async () => {
  const { home, finish } = await project();
  expect((await finish({ unattended: true })).result[0].reason).toContain("--trust");
  expect((await finish({ unattended: true, trust: true })).result).toEqual(YES);
  expect(isApproved(home, "npm test")).toBe(false);
});

test("an approval is for one repository, and covers the Makefile", async () => {
  const { repo, home, homeAt } = await project();
  repo.write({ Makefile: "test:\n\ttrue\n" });
  for (const command of ["make test", "true"]) rememberApproval(home, command);
  expect(isApproved(home, "make test")).toBe(true);
  expect(isApproved(await homeAt(repo.sandbox.env.HOME), "true")).toBe(false);
  repo.write({ Makefile: "test:\n\tfalse\n" });
  expect(isApproved(home, "make test")).toBe(false);
});

test("opens an approval of version 1", async () => {
  const { repo, home } = await project();
  const hash = createHash("sha256").update('["npm test",[["test","node --test"]],""]').digest("hex");
  repo.write({
    [`../home/.config/whytrail/approved/${pathDigest(home.repo.commonDir)}/${hash}.json`]: '{"version":1}',
  });
  expect(isApproved(home, "npm test")).toBe(true);
});

test("cuts off a hang at the user's limit", async () => {
  const execute = (run) => runCommandStep(run, "repro", "sleep 600", { cwd: run.cwd });
  const { finish } = await setUpRunKind({ execute }, undefined, { commandTimeoutMs: 50 });
  expect((await finish()).result).toMatchObject({
    ending: "timeout",
    problem: expect.stringContaining("after 0.05 s"),
  });
});

test.each([
  ["echo a\rrm b", "invisible"],
  ["echo \u001b[8mb", "invisible"],
  ["echo a\u200bb", "invisible"],
  ["echo a\u{e0041}", "invisible"],
  [`echo a${" ".repeat(200)}; rm b`, "blank stretch"],
  [`TOKEN=ghp_${"aB3".repeat(12)} npm test`, "environment variable"],
  ["TOKEN=[REDACTED] npm test", "environment variable"],
  ["a".repeat(4001), "script"],
  [" ", "empty"],
])("refuses command %#", (command, advice) => {
  expect(whyRefused(command, createRedactor())).toContain(advice);
});

test.each(["TOKEN=$MY_TOKEN npm test", 'pytest -k "合计"\necho done'])("allows %j", (command) => {
  expect(whyRefused(command, createRedactor())).toBeUndefined();
});
