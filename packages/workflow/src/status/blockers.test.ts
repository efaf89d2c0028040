import { deliverablesIn, finds } from "@whytrail/testing";
import { expect, test } from "vitest";
import { advance } from "../actions/advance.ts";
import { waiveGate } from "../actions/approve-waive.ts";
import { build } from "../fixtures/build.ts";
import { project, started } from "../state/fixtures/project.ts";
import { reopen, updateWorkflow } from "../state/store.ts";
import { countWork } from "../state/work-done.ts";

test("what was there before dev is not its work, committed or not", async () => {
  const repo = project();
  repo.write({ "aborted.js": "half\n", "cart.js": "let total;\n" });
  const { located, reachDev } = await started(true, repo);
  repo.write({ "stray.txt": "" });
  await reachDev();
  const done = () => countWork(reopen(located));
  repo.write({ "__pycache__/a.pyc": "", ".DS_Store": "" });
  expect(await done()).toEqual({ changed: 0, older: 3 });
  expect(repo.read(`${located.folder}/workflow.json`)).not.toContain("stray");
  repo.run("mv", ["stray.txt", "moved.txt"]);
  repo.run("cp", ["aborted.js", "copied.js"]);
  expect(await done()).toEqual({ changed: 0, older: 4 });
  repo.run("rm", ["moved.txt", "copied.js"]);
  repo.git("add", ".");
  repo.commit("chore: keep it");
  expect(await done()).toEqual({ changed: 0, older: 2 });
  repo.write({ "aborted.js": "whole\n" });
  expect(await done()).toEqual({ changed: 1, older: 1 });
});

test("code begun early counts, in a file that the plan names", async () => {
  const { repo, located, reachDev } = await started();
  repo.write({ "cart.js": "let discount;\n", art: "" });
  await reachDev();
  expect(await countWork(reopen(located))).toEqual({ changed: 1, older: 1 });
});

test("dev with no work fails before any model is paid", async () => {
  const { repo, agents, home, located, gate, reachDev } = await build();
  await reachDev();
  updateWorkflow(located, (now) => ({ ...now, phase: "plan" }));
  repo.write({ "stray.txt": "" });
  await advance(home, located);
  expect((await gate()).reason).toMatch(/No file .* since dev began.*in 1 file, does not count/);
  expect(agents.calls()).toEqual([]);
});

test("a failure goes stale with its content, and only a model's objections stay on show", async () => {
  const { repo, folder, gate, status } = await build({ "workflow-spec-reviewer": finds("Vague.") });
  const gates = async () => (await status()).phases[0].gates;
  const stale = { state: "stale", reason: "Changed since it failed: spec.md." };
  await gate();
  repo.write(deliverablesIn(folder, "spec"));
  expect((await gates())[1]).toMatchObject({ ...stale, findings: [] });
  expect(JSON.stringify(await status())).not.toContain("template");
  await gate();
  repo.write({ [`${folder}/spec.md`]: "More." });
  expect((await gates())[0]).toMatchObject({ ...stale, findings: [{ text: "Vague." }] });
});

test("a failing test leads over the stale gate before it, though it writes a file", async () => {
  const config = { workflow: { gates: { dev: [] } } };
  const { repo, home, located, gate, status, reachDev } = await build({}, { manual: true, config });
  await reachDev();
  repo.write({ "new.js": "" });
  await gate();
  await advance(home, located);
  repo.write({ "check.sh": "echo x >>log.txt; exit 1" });
  await gate();
  const { blockers, lead } = await status();
  expect([blockers[0], lead]).toMatchObject([{ phase: "dev" }, { phase: "test", gate: "test-fix" }]);
});

test("why a run stopped leads, until someone has moved on", async () => {
  const { home, located, run, status } = await build({
    "workflow-spec-author": { exit: 1, stderr: "401 Unauthorized" },
  });
  await run();
  expect((await status()).lead).toMatchObject({ gate: null, reason: expect.stringContaining("401") });
  await waiveGate(home, located, { reason: "By hand." });
  expect((await status()).lead.reason).toContain("has not run");
});

test("a missing remote is named before a model writes pr.md, and leads over the gate", async () => {
  const { repo, agents, run, status, reachDev } = await build(
    {},
    { config: { workflow: { gates: { dev: [] } } } },
  );
  await reachDev();
  expect(await run()).toMatchObject({ outcome: "blocked", reason: expect.stringContaining("no remote") });
  expect(agents.calls("workflow-pr-author")).toEqual([]);
  expect((await status()).lead).toMatchObject({ phase: "pr", reason: expect.stringContaining("no remote") });
  repo.git("remote", "add", "origin", "../remote.git");
  expect(await run()).toMatchObject({ phase: "pr", outcome: "needs-approval" });
});
