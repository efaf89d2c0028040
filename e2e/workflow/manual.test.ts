import { addRemote, createRepo, deliverablesIn, FEATURE, scriptGh } from "@whytrail/testing";
import { afterAll, expect, test } from "vitest";
import { cloneOf, copyOf, FILES, json, say } from "./project.ts";

// One workflow, with no agent configured. Each test takes it a phase further.
const repo = createRepo();
afterAll(() => repo.sandbox.remove());
const BRANCH = "workflow/add-percentage-discounts";
let [id, folder, remote] = ["", "", ""];

const writeCases = (cases) => repo.write({ [`${folder}/test-cases.json`]: JSON.stringify({ cases }) });
const lastLine = (text) => text.trimEnd().split("\n").at(-1);

test("an untouched template neither passes nor can be approved", () => {
  repo.commit("Start", FILES);
  remote = addRemote(repo);
  ({ id, folder } = json(repo, 0, "start", FEATURE.goal, "--manual"));

  const refused = say(repo, 1, "gate");
  expect(refused).toContain("spec.md: It is still the template. Fill in requirements");
  expect(lastLine(refused)).toBe(`Next: whytrail workflow gate ${id}`);
  expect(say(repo, 1, "approve")).toContain("cannot be approved yet");
});

test("a person's approval stands in for the review, and shows as theirs", () => {
  repo.write(deliverablesIn(folder, "spec"));
  expect(lastLine(say(repo, 1, "gate"))).toBe(`Next: whytrail workflow approve ${id}`);
  const approved = say(repo, 0, "approve");
  expect(approved).toMatch(/spec-review +approved by Test Author/);
  expect(lastLine(approved)).toBe(`Next: whytrail workflow next ${id}`);
  expect(say(repo, 0, "next")).toContain("First write plan.md, use-cases.md");
});

test("no cases, or a cycle among them, fails the plan", () => {
  repo.write(deliverablesIn(folder, "plan"));
  writeCases([]);
  expect(say(repo, 1, "gate")).toContain("There are no test cases. Add at least one");
  writeCases(
    FEATURE.cases.map((one, at) => ({ ...one, scope: "core", depends_on: [FEATURE.cases[1 - at].id] })),
  );
  expect(say(repo, 1, "gate")).toMatch(/cycle: "\w+" → "\w+" → "\w+"\. Remove one of these links/);
});

test("a spec that is edited after its pass blocks the next phase", () => {
  repo.write(deliverablesIn(folder, "plan"));
  say(repo, 0, "approve");
  say(repo, 0, "gate");
  repo.write({ [`${folder}/spec.md`]: repo.read(`${folder}/spec.md`).replace("above 100", "above 90") });

  const refused = say(repo, 1, "next");
  expect(refused).toContain("Phase gate (spec) is stale. Changed since it passed: spec.md.");
  expect(lastLine(refused)).toBe(`Next: whytrail workflow gate ${id} --phase spec`);

  repo.write(deliverablesIn(folder, "spec"));
  expect(json(repo, 0, "next").phase).toBe("dev");
});

test("commands wait for a yes, and a waived gate is never shown as passed", () => {
  repo.write(FEATURE.code);
  say(repo, 2, "waive", "--reason", " ");
  const waived = say(repo, 0, "waive", "--gate", "simulated-data", "--reason", "It handles no data");
  expect(waived).toMatch(/simulated-data +waived by Test Author: It handles no data/);

  const [, run] = /whytrail runs answer (\S+) always/.exec(say(repo, 1, "gate"));
  const answered = repo.whytrail(["runs", "answer", run, "always"]);
  expect([answered.status, lastLine(answered.stdout)]).toEqual([1, `Next: whytrail workflow approve ${id}`]);
});

test("cases that are all skipped fail", () => {
  say(repo, 0, "approve");
  expect(say(repo, 0, "next")).toMatch(/^ {2}dev +waived$/m);
  const skip = (path) => [path, FEATURE.code[path].replace('test("', 'test.skip("')];
  const skipped = copyOf(repo, "skipped");
  skipped.write(Object.fromEntries(["test/discount.test.js", "test/range.test.js"].map(skip)));
  expect(say(skipped, 1, "gate", "--trust")).toMatch(
    /Test and fix \(test\) failed\. .*skipped.* Write or enable the tests/,
  );
});

test("it ends at a pull request that the host confirms, and a teammate's clone shows the same", () => {
  say(repo, 0, "gate", "--trust");
  say(repo, 0, "next");
  repo.write(deliverablesIn(folder, "pr"));
  const publish = () => {
    repo.git("add", "-A");
    repo.commit("feat: add discounts");
    repo.git("push", "-q", "origin", BRANCH);
  };
  publish();
  const statusCheckRollup = [
    { __typename: "CheckRun", name: "ci", status: "COMPLETED", conclusion: "SUCCESS" },
  ];
  const headRefOid = repo.git("rev-parse", "HEAD");
  scriptGh(repo.sandbox, { pulls: [{ number: 7, headRefName: BRANCH, headRefOid, statusCheckRollup }] });
  expect(say(repo, 0, "gate")).toContain("CI passed: ci.");
  publish();

  const { run, ...here } = json(repo, 0, "status");
  expect(here.phases.map(({ state }) => state)).toEqual(["passed", "passed", "waived", "passed", "passed"]);
  expect(json(cloneOf(repo, remote, BRANCH), 0, "status")).toEqual({ ...here, run: null });
  expect(lastLine(say(repo, 0, "next"))).toContain("done (dev waived)");
});
