import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { answerRun } from "@whytrail/engine";
import { NODE_BUG, replyWith } from "@whytrail/testing";
import { expect, test } from "vitest";
import { EMPTY_CASE, recordOf, SHELL_BUG, SOURCE, saying, shop, TEST } from "../fixtures/shop.ts";
import { failingFiles } from "../judge-results/classify-report.ts";
import { pipelineResult } from "../results/unattended.ts";

const { fixedSource, regression } = SHELL_BUG;
const PIPELINE = { mode: "pipeline" } as const;
const OLD = 'assert_total 9 "an old failure"\n';
const UNCHANGED = { "write-test": saying("write-test") };

/** A shop whose tests need an ignored package and an ignored .env. */
function installed(steps = {}, files = {}) {
  const made = shop(steps, {
    ...SHELL_BUG,
    files: {
      ...SHELL_BUG.files,
      ".gitignore": "node_modules/\n.env\n",
      "check.sh": ". ./.env\n. ./node_modules/runner/index.sh\n",
      ...files,
    },
  });
  made.repo.write({
    ".env": "PIN=80417\n",
    "node_modules/runner/index.sh": SHELL_BUG.files["check.sh"] ?? "",
  });
  return made;
}

test("nothing is fixed while the test in the pasted report fails", async () => {
  const { debug } = installed({}, { "test/old.test.sh": OLD });
  const record = await debug({ problem: "CI says:\nnot ok 1 - an old failure" }, "fix", "diagnosis");
  expect(record.attempts).toMatchObject([{ reason: expect.stringContaining("in the report still fails") }]);
});

test.each([
  [`${TEST} > the first item counts`, "verified"],
  [TEST, "verified"],
  [`${TEST} > an old failure`, "failed"],
])("beside another test that failed before, the fix for %s is %s", async (problem, state) => {
  const { debug } = installed(UNCHANGED, { [TEST]: OLD + regression });
  const answers = state === "verified" ? ["skip"] : ["diagnosis"];
  const record = await debug({ problem, pr: false }, "fix", ...answers);
  expect(record.attempts).toMatchObject([{ state }]);
});

test("a named test that passes is not reproduced by its neighbour", async () => {
  const { debug } = installed({}, { [TEST]: OLD + EMPTY_CASE });
  const { reproduction } = await debug({ problem: `${TEST} > an empty cart` }, "diagnosis");
  expect(reproduction?.verdict).toBe("not-reproduced");
});

test("a regression test that was untracked is in the commit, which is checked with the dependencies", async () => {
  const file = "test/new.test.sh";
  const { repo, debug } = installed({ "write-test": saying("write-test", { test_file: file }) });
  repo.write({ [file]: regression, "notes.txt": "mine" });
  expect((await debug({ problem: file }, "fix", "skip", "both")).status).toBe("fixed");
  expect(repo.git("show", "--name-only", "--format=").split("\n")).toEqual([SOURCE, file]);
});

test("a fix that needs the user's uncommitted file is neither committed nor called fixed", async () => {
  const { repo, debug, state } = installed({ fix: saying("fix", {}, { [SOURCE]: ". ./src/sum.sh\n" }) });
  repo.write({ "src/sum.sh": fixedSource });
  const before = state();
  const reason = expect.stringContaining("only with your uncommitted changes");
  expect(await debug({ ...PIPELINE, push: true })).toMatchObject({ status: "blocked", blockers: [reason] });
  expect(state()).toBe(before);
  expect(await debug({}, "fix", "skip")).toMatchObject({
    status: "blocked",
    delivery: { applied: true, not_committed: reason },
  });
});

test.each(["src/sum.local.sh", "src/secrets.json"])(
  "a fix that needs %s, which git lacks, is not fixed",
  async (path) => {
    const { repo, debug } = installed(
      { fix: saying("fix", {}, { [SOURCE]: `. ./${path}\n` }) },
      { ".gitignore": "node_modules/\n.env\n*.local.sh\n" },
    );
    repo.write({ [path]: fixedSource });
    expect(await debug(PIPELINE)).toMatchObject({
      status: "blocked",
      summary: expect.stringContaining("only with ignored or untracked files"),
      delivery: { applied: false },
    });
  },
);

test.each([
  ["all", { "test/a.test.sh": ". ./built/sum\n" }],
  ["some", { "test/a.test.sh": 'assert_total "$(cat built/zero)" "it is built"\n' }],
])("a fix is not blamed where %s tests need an ignored build folder", async (_, files) => {
  const { repo, debug } = installed({}, { ".gitignore": "node_modules/\n.env\nbuilt/\n", ...files });
  repo.write({ "built/sum": "", "built/zero": "0" });
  expect((await debug(PIPELINE)).status).toBe("fixed");
});

test("a suite that stops at an old failure is not compared", async () => {
  const config = JSON.stringify({ commands: { test: "sh check.sh && sh api.sh" } });
  const { debug } = installed({}, { ".context/config.json": config, "test/old.test.sh": OLD });
  const { attempts } = await debug({}, "fix", "reject", "diagnosis");
  expect(attempts).toMatchObject([{ reason: expect.stringContaining("were not compared") }]);
});

test("nothing is fixed if the reported test cannot be run", async () => {
  const { debug } = installed({}, { "e2e/pay.test.js": "" });
  expect(await debug({ ...PIPELINE, problem: "CI:\nFAIL e2e/pay.test.js > charges tax" })).toMatchObject({
    status: "blocked",
    summary: expect.stringContaining("no known command runs it"),
  });
});

test.each([
  ["false", "failed"],
  [
    `require("fs").readFileSync("${NODE_BUG.source}", "utf8") === ${JSON.stringify(NODE_BUG.fixedSource)}`,
    "verified",
  ],
])("a reported test outside the suite is run before and after (%#)", async (holds, state) => {
  const files = {
    ...NODE_BUG.files,
    ".context/config.json": JSON.stringify({ commands: { test: `node --test ${NODE_BUG.testFile}` } }),
    "e2e/pay.test.cjs": `require("node:test")("charges tax", () => require("assert").ok(${holds}));`,
  };
  const problem = "CI fails:\nFAIL e2e/pay.test.cjs > charges tax\nAssertionError";
  const { debug } = shop({}, { ...NODE_BUG, files });
  const { attempts } = await debug({ problem, pr: false }, "fix", state === "failed" ? "diagnosis" : "skip");
  expect(attempts).toMatchObject([{ state }]);
  if (state === "failed") expect(attempts[0]?.reason).toContain("in e2e/pay.test.cjs: charges tax");
});

test.each([
  [" FAIL  |web| e2e/a.test.js > cart > adds tax", ["cart > adds tax"]],
  ["FAIL e2e/a.test.js (5.1 s)", []],
  ["test at e2e/a.test.js:2:1", []],
  ["  location: '/ci/work/e2e/a.test.js:2:1'", []],
  ["  1) [chromium] › e2e/a.test.js:3:5 › pays ────", ["pays"]],
  ["Since Friday `e2e/a.test.js` fails in CI", []],
  ["FAILED e2e/test_a.py::test_tax - assert 1 == 2", ["test_tax"]],
  [
    "PASS e2e/a.test.js\nstdout | e2e/a.test.js > fails politely\nSee e2e/a.test.js\nFAIL e2e/gone.test.js",
    undefined,
  ],
])("the failing files of %j", (report, names) => {
  const found = failingFiles(report, (path) => ["e2e/a.test.js", "e2e/test_a.py"].includes(path));
  expect(found.map((file) => file.names)).toEqual(names ? [names] : []);
});

test("a commit that a hook has broken is not called fixed, or pushed", async () => {
  const { repo, debug } = installed();
  const hook = `#!/bin/sh\necho 'total() { echo 0; }' >${SOURCE}; git add ${SOURCE}\n`;
  writeFileSync(join(repo.dir, ".git/hooks/pre-commit"), hook, { mode: 0o755 });
  const record = await debug({ ...PIPELINE, push: true });
  expect(record).toMatchObject({ status: "blocked", summary: expect.stringContaining("first item counts") });
  expect(record.delivery.push).toBeUndefined();
  expect(pipelineResult({ record })).toMatchObject({
    status: "needs-human",
    head_sha: repo.git("rev-parse", "HEAD"),
  });
});

test("a worktree has the dependencies and .env, and one that fails otherwise costs no call", async () => {
  const fix = saying("fix", {}, { [SOURCE]: fixedSource });
  const good = installed({ fix: { ...fix, sh: `[ -d node_modules/runner -a ! -e .env ] && ${fix.sh}` } });
  expect((await good.debug({ ...PIPELINE, worktree: true })).status).toBe("fixed");
  expect(JSON.stringify(good.agents.calls())).not.toContain("PIN=");

  const { repo, agents, debug } = installed();
  writeFileSync(join(repo.dir, "../beside"), "");
  const record = await debug({
    ...PIPELINE,
    worktree: true,
    repro: "cat ../beside && echo wrong total; false",
  });
  expect(record).toMatchObject({
    status: "blocked",
    summary: expect.stringContaining("otherwise than in your checkout"),
    reproduction: { verdict: "not-run" },
  });
  expect(agents.calls()).toEqual([]);
});

test("a must-fix can be addressed, and a try that breaks the fix is dropped", async () => {
  const better = `${fixedSource}# no overflow\n`;
  const { repo, asked, debug } = shop({
    fix: [fixedSource, "total() { echo 0; }\n", better].map((text) => saying("fix", {}, { [SOURCE]: text })),
    "review-fix": [[{ severity: "must-fix", text: "It overflows." }], []].map((findings) =>
      replyWith({ findings }),
    ),
  });
  const record = await debug({ pr: false }, "fix", "review", "address", "address");
  expect(asked.at(-1)?.detail).toMatch(/dropped.*does not pass.*It overflows/s);
  expect(record).toMatchObject({
    status: "fixed",
    review: { findings: [] },
    handoff: { confidence: "high" },
  });
  expect(repo.git("show", `HEAD:${SOURCE}`)).toBe(better.trimEnd());
});

test("the entry has the decision, the results and the whole symptom, and the file at fault brings its past", async () => {
  const decision = {
    title: "Start at the first price",
    reason: "No caller passes a label",
    rejected: [{ option: "Pad the list", why: "each caller would have to" }],
  };
  const { repo, agents, start, answer } = shop({ diagnose: saying("diagnose", { decision }) });
  repo.whytrail(["init"]);
  repo.commit("chore: note\n\nDecision: Keep money in whole cents\nReason: floats drift", {
    [SOURCE]: `${repo.read(SOURCE)}\n`,
  });
  const problem = `${"Checkout shows too little. ".repeat(20)}\nIt began on Friday.`;
  recordOf(await answer(await start({ ...PIPELINE, problem })));
  const told = ["investigate", "diagnose"].map((step) =>
    agents.calls(step)[0]?.prompt.includes("floats drift"),
  );
  expect(told).toEqual([false, true]);
  const [entry] = JSON.parse(repo.whytrail(["history", "--json", "--limit", "1"]).stdout);
  expect(entry.bugs).toMatchObject([{ symptom: expect.stringContaining("began on Friday") }]);
  expect(entry.decisions).toContainEqual(
    expect.objectContaining({
      title: decision.title,
      rejected_alternatives: [expect.objectContaining({ option: "Pad the list" })],
    }),
  );
  expect(entry.tests).toEqual([
    {
      command: "sh check.sh",
      result: "passed (2 passed, 0 failed); before the fix it failed (1 passed, 1 failed)",
    },
  ]);
});

const withSuite = (test: string) =>
  shop(
    {},
    {
      ...NODE_BUG,
      files: { ...NODE_BUG.files, ".context/config.json": JSON.stringify({ commands: { test } }) },
    },
  );

test("a suite that does not finish verifies nothing, also with a person there", async () => {
  expect(await withSuite("kill -9 $$; node --test").debug({}, "fix")).toMatchObject({
    status: "blocked",
    summary: expect.stringContaining("did not finish with or without the fix"),
    delivery: { applied: false },
  });
});

test("a failing suite that names no tests goes to a person, and the result says that it was not compared", async () => {
  const { asked, debug } = withSuite("echo broken; false && node --test");
  const { summary } = await debug({ pr: false }, "fix", "accept", "skip");
  expect(asked[1]?.detail).toMatch(/Without the fix.*broken.*With it.*broken/s);
  expect(summary).toContain("could not be compared");
});

const STAGES = {
  "all.sh": "set -e\nsh check.sh\nsh api.sh\n",
  Makefile: ".PHONY: test\ntest:\n\tsh check.sh\n\tsh api.sh\n",
};

test.each([
  ["sh all.sh", "3", "failed"],
  ["make test", "3", "failed"],
  ["sh all.sh", "5", "verified"],
])("%s stops at an old failure, before a test that wants %s: the fix is %s", async (test, total, state) => {
  const { debug, repo } = installed(
    {},
    {
      ...STAGES,
      ".context/config.json": JSON.stringify({ commands: { test } }),
      "api.sh": `. ./${SOURCE}; [ "$(total 2 3)" = ${total} ]\n`,
      "test/old.test.sh": OLD,
    },
  );
  const [attempt] = (await debug(PIPELINE)).attempts;
  expect(attempt).toMatchObject({ state, suite_verdict: "failed-before" });
  expect(repo.read("test/old.test.sh")).toBe(OLD);
});

test("a runner that stops at an old failure within a file is not compared", async () => {
  const test = `node --test ${NODE_BUG.testFile} && sh check.sh`;
  const files = {
    ...SHELL_BUG.files,
    ...NODE_BUG.files,
    ".context/config.json": JSON.stringify({ commands: { test } }),
    "check.sh": SHELL_BUG.files["check.sh"]?.replace("shift 2", "shift 2; [ $fail = 0 ] || return") ?? "",
    "test/old.test.sh": OLD + EMPTY_CASE,
  };
  const { debug } = shop({}, { ...NODE_BUG, files });
  const { attempts } = await debug({}, "fix", "reject", "diagnosis");
  expect(attempts).toMatchObject([{ reason: expect.stringContaining("were not compared") }]);
});

test("another runner's failures do not show that the second one went past an old failure", async () => {
  const files = {
    ".context/config.json": JSON.stringify({ commands: { test: "sh check.sh; sh bail.sh" } }),
    "bail.sh": (SHELL_BUG.files["check.sh"] ?? "")
      .replace("shift 2", "shift 2; [ $fail = 0 ] || return")
      .replace("test/*", "api/*"),
    "api/old.test.sh": `${OLD}assert_total 3 "the fix breaks this" 2 3\n`,
  };
  const { attempts } = await installed({}, files).debug({}, "fix", "reject", "diagnosis");
  expect(attempts).toMatchObject([{ reason: expect.stringContaining("were not compared") }]);
});

test.each(["CI fails:\n✖ charges tax (1.2ms)", 'Since Friday "charges tax" is red'])(
  "a test outside the suite is found by its name alone: %j",
  async (problem) => {
    const files = {
      ...NODE_BUG.files,
      ".context/config.json": JSON.stringify({ commands: { test: `node --test ${NODE_BUG.testFile}` } }),
      "e2e/pay.test.cjs": 'const test = require("node:test");\ntest("charges tax", () => { throw 1; });',
    };
    const { attempts } = await shop({}, { ...NODE_BUG, files }).debug({ problem }, "fix", "diagnosis");
    expect(attempts[0]?.reason).toContain("in e2e/pay.test.cjs: charges tax");
  },
);

test.each([
  ["charges tax", "no known command runs it"],
  ["charges 7% tax", "no test of that name was found"],
])("nothing is fixed if the reported test %j is never run", async (name, why) => {
  const { debug } = installed({}, { "e2e/pay.test.sh": 'assert_total 9 "charges tax"\n' });
  expect(await debug({ ...PIPELINE, problem: `CI:\nnot ok 1 - ${name}` })).toMatchObject({
    status: "blocked",
    summary: expect.stringContaining(why),
  });
});

const VENDORED = { ".gitignore": "node_modules/\n.env\nvendor/\ndeps/*.sh\n" };

test.each([
  ["vendor/sum.sh", {}, "blocked"],
  ["deps/sum.sh", { "mix.exs": "" }, "blocked"],
  ["vendor/acme/sum/sum.sh", { "composer.json": "{}" }, "fixed"],
])("a fix that needs the ignored %s, beside %j, is %s", async (path, files, status) => {
  const fix = saying("fix", {}, { [SOURCE]: `. ./${path}\n` });
  const { repo, debug } = installed({ fix }, { ...VENDORED, ...files });
  repo.write({ [path]: fixedSource });
  expect((await debug(PIPELINE)).status).toBe(status);
});

test("a regression test that alone needs an ignored file is not committed", async () => {
  const needy = `${EMPTY_CASE}assert_total "$(cat vendor/five)" "the first item counts" 2 3\n`;
  const { repo, debug } = installed({ "write-test": saying("write-test", {}, { [TEST]: needy }) }, VENDORED);
  repo.write({ "vendor/five": "5" });
  expect((await debug(PIPELINE)).summary).toContain("only with ignored or untracked files");
});

test("what an agent writes among the installed dependencies verifies nothing", async () => {
  const path = "vendor/acme/sum/sum.sh";
  const fix = saying("fix", {}, { [SOURCE]: `. ./${path}\n`, [path]: fixedSource });
  const { repo, debug } = installed({ fix }, { ...VENDORED, "composer.json": "{}" });
  repo.write({ [path]: "total() { echo 0; }\n" });
  expect((await debug({}, "fix", "diagnosis")).attempts).toMatchObject([{ state: "failed" }]);
  expect(repo.read(path)).toBe("total() { echo 0; }\n");
});

test.each([
  ["node_modules/sum/sum.sh", "does not pass with the fix"],
  ["src/sum.sh", "files that changed during the run"],
])("a fix that rests on what the agent's command wrote to %s is not fixed", async (path, why) => {
  const command = `echo 'total() { echo $((0 $(printf " + %s" 0 "$@"))); }' >${path}`;
  const hypotheses = [
    { ...SHELL_BUG.replies.investigate.hypotheses[0], experiment: { command, expect: "pass" } },
  ];
  const { repo, debug } = installed(
    {
      investigate: saying("investigate", { hypotheses }),
      fix: saying("fix", {}, { [SOURCE]: `. ./${path}\n` }),
    },
    { "src/sum.sh": "total() { echo 0; }\n" },
  );
  repo.write({ "node_modules/sum/sum.sh": "total() { echo 0; }\n" });
  const record = await debug({}, "fix", path === "src/sum.sh" ? "skip" : "diagnosis");
  expect(record.attempts[0]?.reason ?? record.summary).toContain(why);
  expect(record.delivery.commit).toBeUndefined();
  expect(repo.read("node_modules/sum/sum.sh")).toBe("total() { echo 0; }\n");
});

test("a person rewords the decision before the commit records it", async () => {
  const decision = { title: "Start at the first price", reason: "It is simple", risks: ["Labels count"] };
  const { repo, home, start, answer } = shop({ diagnose: saying("diagnose", { decision }) });
  repo.whytrail(["init"]);
  repo.commit("chore: keep a history", {});
  const id = await start({ pr: false });
  await answer(id, "fix", "skip");
  answerRun(await home(), id, { choice: "edit", text: "Rejected: padding" });
  expect((await answer(id)).question?.detail).toContain("the option | why not");
  answerRun(await home(), id, { choice: "edit", text: "Reason: No caller passes a label" });
  expect(recordOf(await answer(id, "keep")).diagnosis?.decision?.risks).toEqual(decision.risks);
  const [entry] = JSON.parse(repo.whytrail(["history", "--json", "--limit", "1"]).stdout);
  expect(JSON.stringify(entry.decisions)).toMatch(/Start at the first price.*No caller passes a label/);
  expect(JSON.stringify(entry)).not.toContain("It is simple");
});
