import { readArtifact, waitForRun } from "@whytrail/engine";
import { addRemote, bugFixingAgent, replyWith, scriptAgents, scriptGh } from "@whytrail/testing";
import { expect, test } from "vitest";
import { EMPTY_CASE, recordOf, SHELL_BUG, SOURCE, saying, shop, TEST } from "../fixtures/shop.ts";
import { debugNotes } from "../record/notes.ts";
import { renderDebug } from "../text/render.ts";

const { repro, fixedSource, regression, replies } = SHELL_BUG;
const simplifying = (text: string) => replyWith({ summary: "Shorter." }, { [SOURCE]: text });
const mustFix = replyWith({ findings: [{ severity: "must-fix", text: "It overflows." }] });

test("each command is approved first, and the findings come before the question", async () => {
  const hypotheses = [
    { ...replies.investigate.hypotheses[0], experiment: { command: "touch ran", expect: "pass" } },
  ];
  const { asked, debug, state } = shop({ investigate: saying("investigate", { repro, hypotheses }) });
  const before = state();
  expect((await debug({ trust: false }, "no")).status).toBe("blocked");
  const record = await debug({ trust: false }, "always", "once", "no", "diagnosis");
  expect(record).toMatchObject({ status: "diagnosed", reproduction: { verdict: "reproduced" } });
  expect(record.hypotheses[0]?.experiment).toEqual({ command: "touch ran" });
  expect(record.phases.map(({ state }) => state)).toEqual(["done", "done", "done", "skipped", "skipped"]);
  expect(asked.at(-1)).toMatchObject({
    detail: expect.stringContaining(`Regression test in: ${TEST}`),
    choices: [{ value: "fix" }, { value: "diagnosis" }],
  });
  expect(debugNotes(record)).toMatchObject([
    { bug: expect.stringMatching(/^Not fixed/), cause: replies.diagnose.root_cause },
  ]);
  expect(state()).toBe(before);
});

test("a design that is at fault can be rethought in a debate", async () => {
  const { home, debug } = shop({
    diagnose: saying("diagnose", { design_fault: true }),
    propose: "STATUS: ok\nPROPOSE: Use reduce.\nNOTES: none",
    challenge: "STATUS: ok\nCHALLENGE: Nothing critical.\nVERDICT: none",
  });
  const { status, debate = "" } = await debug({}, "rethink");
  expect(status).toBe("rethink");
  expect(await waitForRun(await home(), debate)).toMatchObject({
    status: "finished",
    title: expect.stringContaining("first price is never added"),
  });
});

test("a changed assertion stands only with a yes; a simplification that breaks the fix is dropped", async () => {
  const changed = regression.replace(EMPTY_CASE, 'assert_total 0 "a free item" 0\n');
  const { repo, asked, debug } = shop({
    "write-test": saying("write-test", {}, { [TEST]: changed }),
    simplify: simplifying("total() { echo 0; }\n"),
  });
  const record = await debug({ pr: false }, "fix", "reject", "fix", "accept", "simplify");
  expect(asked.map(({ id }) => id)).toEqual([
    "next-H1",
    "divergent-test-1",
    "next-H2",
    "divergent-test-2",
    "polish",
  ]);
  expect(record).toMatchObject({
    attempts: [{ state: "divergent" }, { state: "verified", green: { passed: true } }],
    simplification: { state: "dropped" },
    delivery: { no_pull_request: "--no-pr was given." },
  });
  expect([repo.read(SOURCE), repo.read(TEST)]).toEqual([fixedSource, changed]);
});

test("a must-fix from the review can stop the hand-off", async () => {
  const { home, start, answer, state } = shop({ "review-fix": mustFix });
  const before = state();
  const id = await start();
  expect(recordOf(await answer(id, "fix", "review", "stop"))).toMatchObject({
    status: "stopped",
    handoff: { confidence: "low" },
  });
  expect(readArtifact(await home(), id, "fix.diff")).toContain("+assert_total 5");
  expect(state()).toBe(before);
});

test.each([
  ["both", "?? notes.txt", true],
  ["leave", ` M ${SOURCE}\n M ${TEST}\n?? notes.txt`, true],
  ["stop", ` M ${TEST}\n?? notes.txt`, false],
])("with the user's edits in a file of the fix: %s", async (choice, status, applied) => {
  const mine = "# mine\n";
  const { repo, debug } = shop({ "write-test": saying("write-test", {}, { [TEST]: mine + regression }) });
  repo.write({ [TEST]: mine + EMPTY_CASE, "notes.txt": "later" });
  const { delivery } = await debug({}, "fix", "skip", choice);
  expect(repo.git("status", "--porcelain")).toBe(status);
  expect(repo.read(TEST)).toBe(mine + (applied ? regression : EMPTY_CASE));
  if (choice === "both") expect(delivery.no_pull_request).toContain("uncommitted changes");
});

test("an issue is carried to the pull request, which is opened only after a yes to its preview", async () => {
  const simpler = fixedSource.replace("\n  \n", "\n");
  const { repo, agents, asked, start, answer } = shop({
    simplify: simplifying(simpler),
    "review-fix": mustFix,
  });
  const gh = scriptGh(repo.sandbox, {
    issues: [{ number: 7, title: "Totals are short", body: "By one item." }],
  });
  addRemote(repo);
  const id = await start({ problem: "#7" });
  await answer(id, "fix", "both", "continue");
  expect(repo.git("ls-remote", "--heads", "origin")).not.toContain("fix/");
  const record = recordOf(await answer(id, "open"));
  const closing = `Fixes ${record.issue?.url}`;
  expect(agents.calls("investigate")[0]?.prompt).toContain("By one item.");
  expect(asked.at(-1)?.detail).toContain(closing);
  expect(repo.git("log", "-1", "--format=%b", "origin/fix/7-totals-are-short")).toContain(closing);
  expect(gh.pulls()).toMatchObject([{ body: expect.stringContaining(closing) }]);
  expect(repo.read(SOURCE)).toBe(simpler);
  expect(renderDebug(record)).toMatch(/Pull request: https:.*kept: Shorter.*must-fix: It overflows/s);
});

test("a no to the pull request pushes nothing, and other unpublished work gets no offer", async () => {
  const { repo, debug } = shop();
  scriptGh(repo.sandbox);
  addRemote(repo);
  expect((await debug({}, "fix", "skip", "no")).delivery.push).toEqual({ state: "declined" });
  expect(repo.git("ls-remote", "--heads", "origin")).not.toContain("fix/");
  repo.git("revert", "--no-edit", "HEAD");
  const { delivery, scope } = await debug({ push: true }, "fix", "skip");
  expect(delivery).toMatchObject({
    push: { state: "pushed" },
    no_pull_request: expect.stringContaining("other commits"),
  });
  expect(scope).toMatchObject({ commits_beyond_base: 2, started_on_default_branch: false });
});

test.each([
  [undefined, "beta"],
  ["alpha", "alpha"],
])("with two agents and --agent %s, alpha's fix is reviewed by %s", async (agent, reviewer) => {
  const { repo, debug } = shop();
  const script = bugFixingAgent(SHELL_BUG, { "review-fix": mustFix });
  scriptAgents(repo.sandbox, { alpha: script, beta: script });
  const { turns } = await debug({ agent }, "fix", "review", "stop");
  expect(turns.slice(-2)).toEqual([
    { step: "fix", agent: "alpha" },
    { step: "review-fix", agent: reviewer },
  ]);
});

test.each([
  [{}, true],
  [{ "node_modules/left-pad/index.js": "" }, false],
])("with the ignored files %j, an install is among the commands to approve: %s", async (ignored, isAsked) => {
  const manifest = JSON.stringify({ dependencies: { "left-pad": "1" } });
  const files = { ...SHELL_BUG.files, "package.json": manifest, ".gitignore": "node_modules\n" };
  const { repo, asked, debug } = shop({}, { ...SHELL_BUG, files });
  repo.write(ignored);
  await debug({ trust: false, worktree: true }, "no");
  const question = JSON.stringify(asked[0]);
  expect(question).toContain("sh check.sh");
  expect(question.includes("npm install")).toBe(isAsked);
});
