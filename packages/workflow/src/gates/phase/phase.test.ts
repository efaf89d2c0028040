import { CONFLICTS_TITLE } from "@whytrail/engine";
import { deliverablesIn, FEATURE, scriptGh } from "@whytrail/testing";
import { setUpRunKind } from "@whytrail/testing/runs";
import { expect, test } from "vitest";
import { advance } from "../../actions/advance.ts";
import { build } from "../../fixtures/build.ts";
import { createWork, openRunShared } from "../../work/create.ts";
import { codeSubject } from "../review/subject.ts";
import { testFix } from "../tests/gate.ts";
import { phaseGate } from "./gate.ts";
import { recordRetrospect } from "./retrospect.ts";

const folder = ".context/workflows/2026-03-02-discounts";
const PASSING = "sh suite.sh";
const SUITE = String.raw`printf '# tests 1\n# suites 0\n# pass 1\n# fail 0\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 1\n'`;

/** Runs `act` in the real engine, on a workflow in `phase`. */
async function within(phase, act, { script, commands = { test: PASSING }, trust = true } = {}) {
  let thrown: unknown;
  const execute = async (run) => {
    const workflow = {
      version: 1,
      id: "2026-03-02-discounts",
      goal: FEATURE.goal,
      manual: !script,
      base,
      phase,
      status: "active",
      created_at: "",
    };
    const located = { repo: run.repo, workflow, folder };
    repo.write({ [`${folder}/workflow.json`]: JSON.stringify(workflow) });
    const shared = await openRunShared(run, { trust, concurrency: 2 });
    const root = createWork({ ...shared, located, phase, prefix: phase, mayFix: false, activity: {} });
    let count = 0;
    const work = () => root.within(`try-${++count}`);
    await act({ repo, agents, located, work, judge: () => phaseGate.judge(work()) }).catch((error) => {
      thrown = error;
      throw error;
    });
  };
  const { repo, agents, finish } = await setUpRunKind({ execute }, { one: script ?? {} });
  const config = JSON.stringify({ commands });
  const base = repo.commit("start", { "suite.sh": SUITE, ".context/config.json": config });
  const state = await finish();
  if (thrown && state.status === "failed") throw thrown;
  return state;
}

const failing = (reason) => ({ passed: false, reason: expect.stringMatching(reason) });
const passing = (reason) => ({ passed: true, reason: expect.stringMatching(reason) });

test("the authenticity review follows the checks, and only a clear yes passes it", async () => {
  const finding = { text: "AC1 could never fail.", file: "spec.md", line: 9 };
  const replies = [
    "Looks fine!",
    "{}",
    "",
    '{"authentic": false, "findings": []}',
    JSON.stringify({ authentic: true, findings: [finding] }),
    JSON.stringify(FEATURE.replies["workflow-authenticity"]),
  ];
  const act = async ({ repo, agents, judge }) => {
    expect(await judge()).toMatchObject(failing(/spec\.md: The file is missing/));
    expect(agents.calls()).toEqual([]);
    repo.write(deliverablesIn(folder, "spec"));
    expect(await judge()).toMatchObject(failing(/no usable reply/));
    expect(await judge()).toMatchObject(failing(/discounts\/spec\.md:9: AC1 could never fail/));
    expect(await judge()).toMatchObject({ ...passing(/found nothing/), by: ["one"] });
    expect(agents.calls()[0].prompt).toContain("half a cent rounds up");
  };
  await within("spec", act, { script: { "workflow-authenticity": replies } });
});

test("dev needs a change, and runs the project's checks", async () => {
  const act = async ({ repo, judge }) => {
    expect(await judge()).toMatchObject(failing(/No file outside .context has changed/));
    repo.write({ "lint.sh": 'echo "$PWD/a.js is untidy"; exit 1' });
    const { passed, findings } = await judge();
    expect([passed, findings[0].text]).toEqual([false, expect.stringContaining("\n./a.js is untidy")]);
    repo.write({ "lint.sh": "" });
    expect(await judge()).toMatchObject(passing(/lint passed\. No typecheck was run.*1 passed\. No model/));
  };
  await within("dev", act, { commands: { test: PASSING, lint: "sh lint.sh" } });
});

test("dev's reviewers get the change's conflicts, and its gate lists them without failing", async () => {
  const act = async ({ repo, judge, work }) => {
    const decisions = [
      { title: "Keep jobs in Postgres", rejected: [{ option: "Redis", reason: "A second server" }] },
    ];
    const entry = {
      id: "019d95c4-4bd3-7f43-a426-000000000001",
      date: "2026-01-01",
      summary: "feat: jobs",
      decisions,
    };
    repo.write({
      ".context/history/commits.jsonl": `${JSON.stringify(entry)}\n`,
      "a.js": 'import "ioredis";\n',
    });
    const { material } = await codeSubject(work(), []);
    expect(material[CONFLICTS_TITLE]).toMatch(/Conflict at a\.js:1.*A second server/s);
    expect(await judge()).toMatchObject({
      ...passing(/has 1 conflict with recorded decisions/),
      findings: [{ severity: "suggestion", file: "a.js", line: 1, text: expect.stringContaining("Redis") }],
    });
  };
  await within("dev", act);
});

test("nothing runs before it is approved, and no test command fails", async () => {
  const act = ({ repo, judge }) => {
    repo.write({ "a.js": "" });
    return judge().then((verdict) => expect(verdict).toMatchObject(failing(/no test command/)));
  };
  expect((await within("dev", act, { trust: false })).status).toBe("waiting");
  expect((await within("dev", act, { commands: {} })).status).toBe("finished");
});

test("the test loop's results pass, and neither old nor forged ones do", async () => {
  await within("test", async ({ repo, work, judge }) => {
    const file = `${folder}/test-results.json`;
    const cases = [{ id: "a", title: "It works", command: "sh case.sh", scope: "core" }];
    repo.write({ "case.sh": SUITE, [`${folder}/test-cases.json`]: JSON.stringify(cases) });
    await testFix.judge(work());
    expect(await judge()).toMatchObject(passing(/1 of 1 case passed/));
    repo.write({ "case.sh": "exit 1" });
    expect(await judge()).toMatchObject(failing(/code has changed/));
    await testFix.judge(work());
    repo.write({ [file]: repo.read(file).replaceAll(': "failed"', ': "passed"') });
    expect(await judge()).toMatchObject(failing(/"a" did not pass when run again/));
  });
});

test("pr asks the host itself, and wants this code at the head", async () => {
  await within("pr", async ({ repo, judge }) => {
    repo.write(deliverablesIn(folder, "pr"));
    const statusCheckRollup = [{ name: "build", status: "COMPLETED", conclusion: "SUCCESS" }];
    const pull = {
      number: 7,
      headRefName: "main",
      headRefOid: repo.git("rev-parse", "HEAD"),
      statusCheckRollup,
    };
    const gh = scriptGh(repo.sandbox, { pulls: [pull] });
    const evidence = () => JSON.parse(repo.read(`${folder}/pr-evidence.json`));
    expect(await judge()).toMatchObject(passing(/pull\/7 is open.*CI passed: build/));
    expect(evidence()).toMatchObject({ pull_request: { number: 7 }, differences: [] });
    repo.write({ "late.js": "" });
    expect(await judge()).toMatchObject(failing(/differs from the code here in late\.js/));
    expect(gh.calls().map((args) => args[1])).toEqual(["list", "checks", "list", "checks"]);
    repo.commit("ci", { "late.js": "", ".github/workflows/ci.yml": "on: push\n" });
    const pushed = { ...pull, headRefOid: repo.git("rev-parse", "HEAD"), statusCheckRollup: [] };
    scriptGh(repo.sandbox, { pulls: [pushed] });
    expect(await judge()).toMatchObject(failing(/CI has not started/));
    scriptGh(repo.sandbox, { loggedOut: true });
    expect(await judge()).toMatchObject(failing(/could not be read.*waive/));
    expect(evidence().pull_request).toBeNull();
  });
});

test("a retrospect that cannot be made does not end the run", async () => {
  const state = await within("spec", async ({ repo, work }) => {
    repo.write({ [`${folder}/gates/spec.json`]: "{" });
    await recordRetrospect(work());
    expect(repo.has(`${folder}/retrospect-spec.md`)).toBe(false);
  });
  expect(state.status).toBe("finished");
});

test("code that passed the authenticity review is not sent to it again until it changes", async () => {
  const { repo, agents, home, located, gate, reachDev } = await build(
    {},
    { config: { workflow: { gates: { dev: [] } } } },
  );
  await reachDev();
  repo.write({ "new.js": "first\n" });
  await gate();
  await advance(home, located);
  expect((await gate()).outcome).toBe("passed");
  expect(agents.calls().map(({ step }) => step)).toEqual(["workflow-authenticity"]);
  repo.write({ "new.js": "second\n" });
  expect((await gate()).outcome).toBe("passed");
  expect(agents.calls().map(({ prompt }) => prompt.includes("+second"))).toEqual([false, true]);
});
