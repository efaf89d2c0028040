import { readFileSync } from "node:fs";
import { join } from "node:path";
import { answerRun, resumeRun, waitForRun } from "@whytrail/engine";
import {
  APPROVES,
  addRemote,
  deliverablesIn,
  FEATURE,
  finds,
  scriptGh,
  writesDocuments,
  writesFiles,
} from "@whytrail/testing";
import { expect, test } from "vitest";
import { waiveGate } from "./actions/approve-waive.ts";
import { build } from "./fixtures/build.ts";
import { titleAndBody } from "./publish/text.ts";
import { workflowKind } from "./run/kind.ts";
import { gateWorkflow, runWorkflow } from "./run/launch.ts";
import { updateWorkflow } from "./state/store.ts";
import { afterEdit } from "./work/judged-content.ts";
import { isProtected } from "./work/protected.ts";
import { readWorkRecord } from "./work/record.ts";

const SPEC = FEATURE.deliverables.spec["spec.md"];
const ONLY_PHASE_GATE = { workflow: { gates: { dev: [] } } };

test("only the agents' own work is committed, and only approved content is published", async () => {
  const over = { ...writesFiles({ "src/cart.js": "// theirs\n" }), hold: "edit" };
  const developer = [over, { sh: "echo // more >>src/cart.js" }, writesFiles(FEATURE.code)];
  const { repo, agents, folder, run, approve, reachDev } = await build(
    { "workflow-developer": developer },
    { hooks: true, config: ONLY_PHASE_GATE },
  );
  repo.git("switch", "-q", "main");
  addRemote(repo);
  repo.git("switch", "-q", "-");
  const gh = scriptGh(repo.sandbox);
  await reachDev();
  const running = run();
  await agents.waitForCall("workflow-developer");
  repo.write({ "src/cart.js": "// mine\n", "mine.txt": "unrelated\n" });
  agents.release("edit");
  expect((await running).reason).toContain("you have uncommitted changes in src/cart.js");
  expect(repo.read("src/cart.js")).toBe("// mine\n// more\n");
  repo.git("-c", "core.hooksPath=/dev/null", "commit", "-qm", "chore: keep both", "src/cart.js");

  const config = repo.read(".context/config.json");
  repo.write({ ".context/config.json": config.replace("{", '{"redact":{"deny":["clerk"]},') });
  repo.write({ [`${folder}/notes.txt`]: "Ask the clerk.\n" });
  expect((await run()).reason).toMatch(/notes\.txt, .*use-cases\.md seems to hold a secret/);
  repo.write({ ".context/config.json": config });
  repo.git("add", "mine.txt");
  const paused = await run();
  expect(paused).toMatchObject({ phase: "pr", outcome: "needs-approval" });
  expect(paused.reason).toContain("stay out: mine.txt");
  expect(paused.reason).toMatch(
    /\(2 not pushed yet\)\.\n- \w+ feat: add percentage.*\n- \w+ chore: keep both\n/,
  );
  expect(repo.git("status", "--porcelain", "mine.txt")).toContain("A  mine.txt");
  expect(repo.git("show", "HEAD", "--", ".context/history")).toContain("passed, with uncommitted changes");
  expect(repo.git("ls-remote", "origin")).not.toContain("workflow/");
  expect(repo.run("git", ["grep", "-E", "Retrospect|Gate ", "HEAD", "--", ".context/history"]).stdout).toBe(
    "",
  );

  // The approval is of this content, and of no later one.
  await approve();
  repo.git("rm", "-qf", "mine.txt");
  expect(await run()).toMatchObject({ phase: "pr", outcome: "needs-approval" });
  expect(gh.calls()).toEqual([]);
  await approve();
  expect(await run()).toMatchObject({
    outcome: "done",
    reason: "The workflow is done. Merging is up to you.",
  });
  expect(gh.pulls()).toMatchObject([{ title: "Add percentage discounts", baseRefName: "main" }]);
  expect(gh.calls().flat()).not.toContain("merge");
  expect(repo.git("status", "--porcelain")).toBe("");
  expect(repo.git("rev-list", "HEAD", "--not", "--remotes")).toBe("");
  expect(repo.run("git", ["grep", "-F", repo.sandbox.dir, "--", folder]).stdout).toBe("");
});

test("a commit's entry claims no pass for tests whose gates were waived", async () => {
  const { repo, home, located, run, reachDev } = await build({}, { hooks: true, config: ONLY_PHASE_GATE });
  await reachDev();
  repo.write(FEATURE.code);
  await waiveGate(home, located, { gate: "phase", reason: "CI runs them." });
  updateWorkflow(located, (now) => ({ ...now, phase: "test" }));
  for (const gate of ["test-fix", "phase"]) await waiveGate(home, located, { gate, reason: "CI runs them." });
  await run();
  const stored = repo.git("show", "HEAD", "--", ".context/history");
  expect(stored).toContain("CI runs them.");
  expect(stored).not.toContain('"result":"passed');
});

test("a template fails before any model is paid, and neither a failure nor a pass is judged again until it changes", async () => {
  const { repo, agents, folder, gate, states } = await build({
    "workflow-spec-reviewer": [finds("Vague."), APPROVES],
  });
  expect((await gate()).reason).toContain("still the template");
  expect(agents.calls()).toEqual([]);
  repo.write(deliverablesIn(folder, "spec"));
  await gate();
  expect(await states("spec")).toEqual(["failed", "pending"]);
  expect((await gate()).reason).toContain("no model was asked again");
  expect(agents.calls()).toHaveLength(1);
  repo.write({ [`${folder}/spec.md`]: SPEC.replace("A shop", "A clerk") });
  expect((await gate()).outcome).toBe("passed");
  expect(agents.calls("workflow-spec-reviewer")[1]?.prompt).toContain("Vague.");
  expect(repo.read(`${folder}/retrospect-spec.md`)).toContain("Gate spec-review had found: Vague.");
  const paid = agents.calls().length;
  expect((await gate()).outcome).toBe("passed");
  expect(agents.calls()).toHaveLength(paid);
});

test("an edit made during a review is not covered by its pass, and a second run is refused", async () => {
  const review = [{ hold: "review", text: APPROVES }, finds("R3 has no criterion.")];
  const { repo, agents, folder, gate } = await build({ "workflow-spec-reviewer": review });
  repo.write(deliverablesIn(folder, "spec"));
  const judging = gate();
  await agents.waitForCall("workflow-spec-reviewer");
  await expect(gate()).rejects.toThrow("is at work on it");
  repo.write({ [`${folder}/spec.md`]: SPEC.replace("- R2", "- R3: Coupons.\n- R2") });
  agents.release("review");
  expect(await judging).toMatchObject({ outcome: "blocked", reason: expect.stringContaining("Spec review") });
});

test("an author's spec is redacted and mended, and its other edits are dropped", async () => {
  const draft = writesDocuments({
    "spec.md": SPEC.replace("A shop", "hunter2-corp"),
    "gates/plan.json": "{}",
  });
  const { repo, folder, run, states } = await build(
    {
      "workflow-spec-author": { ...draft, sh: `echo x >src/cart.js\n${draft.sh}` },
      "workflow-spec-reviewer": [finds("Say who rounds."), APPROVES],
      "workflow-spec-fixer": writesDocuments({
        "spec.md": SPEC.replace("A shop", "The shop rounds. hunter2-corp"),
      }),
    },
    { config: { redact: { deny: ["hunter2-corp"] } } },
  );
  await run();
  expect(repo.read(`${folder}/spec.md`)).not.toContain("hunter2");
  expect(repo.read("src/cart.js")).toBe(FEATURE.files["src/cart.js"]);
  expect(repo.has(`${folder}/gates/plan.json`)).toBe(false);
  expect(repo.read(`${folder}/spec.md`)).toContain("The shop rounds.");
  expect(await states("spec")).toEqual(["passed", "passed"]);
});

test("a person's spec is changed only when they ask for fixes", async () => {
  const { repo, agents, folder, run, gate } = await build({
    "workflow-spec-reviewer": [finds("Unclear."), APPROVES],
    "workflow-spec-fixer": writesDocuments({ "spec.md": SPEC.replace("A shop", "A clerk") }),
  });
  repo.write(deliverablesIn(folder, "spec"));
  expect((await run()).outcome).toBe("blocked");
  expect(agents.calls().map(({ step }) => step)).toEqual(["workflow-spec-reviewer"]);
  expect((await gate({ fix: true })).outcome).toBe("passed");
  expect(repo.read(`${folder}/spec.md`)).toContain("A clerk");
  expect(agents.calls()[1]?.step).toBe("workflow-spec-fixer");
});

test("neither an idle fixer nor another try turns a model's objection into a pass", async () => {
  const hollow = JSON.stringify({ authentic: false, findings: [{ text: "It is hollow." }] });
  const { repo, agents, home, located, folder, gate } = await build({
    "workflow-spec-reviewer": [finds("Unclear."), APPROVES],
    "workflow-spec-fixer": "It is fine as it is.",
    "workflow-authenticity": [hollow, JSON.stringify({ authentic: true, findings: [] })],
  });
  repo.write(deliverablesIn(folder, "spec"));
  expect((await gate({ fix: true })).reason).toContain("It changed nothing");
  await waiveGate(home, located, { reason: "It is clear to us." });
  expect((await gate()).reason).toContain("It is hollow");
  expect((await gate({ fix: true })).reason).toContain("no model was asked again");
  expect(agents.calls().map(({ step }) => step.replace("workflow-", ""))).toEqual([
    "spec-reviewer",
    "spec-fixer",
    "spec-fixer",
    "authenticity",
  ]);
});

test("a task that weakens a test or changes nothing is not done, and a finished one is remembered", async () => {
  const weakens = writesFiles({ "test/cart.test.js": "", "src/more.js": "" });
  const developer = [writesFiles({ "src/discount.js": "1\n" }), weakens, "All done!", "Really."];
  const { repo, agents, run, reachDev } = await build({ "workflow-developer": developer });
  await reachDev();
  expect((await run()).reason).toMatch(/Task 2 is not done.*changed nothing/);
  expect(agents.calls("workflow-developer")[2]?.prompt).toContain("weakens the checks");
  expect([repo.read("test/cart.test.js"), repo.has("src/more.js")]).toEqual([
    FEATURE.files["test/cart.test.js"],
    false,
  ]);
  await run();
  expect(agents.calls("workflow-developer")[3]?.prompt).toContain("Your piece is task 2");
});

test("a test that the branch had before the workflow stays guarded after a merge of main", async () => {
  const developer = writesFiles({ "test/mine.test.js": "" });
  const { repo, located, run, reachDev } = await build({ "workflow-developer": developer });
  const mine = FEATURE.files["test/cart.test.js"];
  const base = repo.commit("test: mine", { "test/mine.test.js": mine });
  updateWorkflow(located, (now) => ({ ...now, base }));
  repo.git("branch", "-f", "main", repo.git("commit-tree", "-p", "main", "-m", "theirs", "main^{tree}"));
  repo.git("merge", "-q", "main");
  await reachDev();
  expect((await run()).reason).toContain("weakens the checks");
  expect(repo.read("test/mine.test.js")).toBe(mine);
});

test("what the phase gate finds is mended twice at most", async () => {
  const hollow = JSON.stringify({ authentic: false, findings: [{ text: "It is hollow." }] });
  const { repo, agents, run, reachDev } = await build(
    { "workflow-developer": { sh: "echo x >>new.js" }, "workflow-authenticity": hollow },
    { config: ONLY_PHASE_GATE },
  );
  await reachDev();
  expect(await run()).toMatchObject({ phase: "dev", outcome: "blocked" });
  expect(repo.read("new.js")).toBe("x\n".repeat(4));
  expect(agents.calls("workflow-developer")[2]?.prompt).toContain("It is hollow.");
});

test("commands wait for approval, and no agent tries to mend a refusal", async () => {
  const { agents, home, located, ended, reachDev } = await build({}, { config: ONLY_PHASE_GATE });
  await reachDev();
  const { id } = await runWorkflow(home, located);
  expect((await waitForRun(home, id)).question?.detail).toContain("sh check.sh");
  expect((await runWorkflow(home, located)).id).toBe(id);
  expect((await ended(answerRun(home, id, { choice: "no" }))).reason).toContain("did not approve");
  expect(agents.calls("workflow-developer")).toHaveLength(1);
});

test.each(["/left", "/apply"])(
  "a process that dies before the step %s neither loses nor repeats a reply",
  async (end) => {
    let isFirst = true;
    const dying = (run) => (name, work, options) => {
      if (!isFirst || !name.endsWith(end)) return run.step(name, work, options);
      isFirst = false;
      return run.step(name, async () =>
        Promise.resolve(work()).then(() => Promise.reject(new Error("Died."))),
      );
    };
    const kind = {
      ...workflowKind,
      cleanUp: undefined,
      execute: (run, input) => workflowKind.execute({ ...run, step: dying(run) }, input),
    };
    const { repo, agents, home, located, folder, ended } = await build({}, { load: async () => kind });
    const { id } = await runWorkflow(home, located);
    expect((await waitForRun(home, id)).error).toContain("Died.");
    expect((await ended(resumeRun(home, id))).outcome).toBe("needs-approval");
    expect([repo.read(`${folder}/spec.md`), agents.calls("workflow-spec-author").length]).toEqual([SPEC, 1]);
  },
);

test("a stopped run is taken up again, unless a person has waived a gate since", async () => {
  const { repo, home, located, folder, ended } = await build();
  repo.write(deliverablesIn(folder, "spec"));
  const { id } = await gateWorkflow(home, located, { budget: { minutes: 1e-9 } });
  expect((await waitForRun(home, id)).status).toBe("out-of-budget");
  expect((await gateWorkflow(home, located)).id).toBe(id);
  await waitForRun(home, id);
  await waiveGate(home, located, { gate: "spec-review", reason: "Agreed in the meeting." });
  const next = await gateWorkflow(home, located);
  expect(next.id).not.toBe(id);
  expect((await ended(next)).reason).toContain("Waived, and not passed: spec-review");
});

test("a run that an earlier release left unfinished says so, and the next one goes on", async () => {
  let isOld = true;
  const execute = async (run, input) => {
    if (!isOld) return workflowKind.execute(run, input);
    await run.step("workflow", () => located.workflow);
    return run.ask({ id: "go", text: "Go on?", choices: [{ value: "yes", label: "Yes" }] });
  };
  const { home, located, run } = await build({}, { load: async () => ({ ...workflowKind, execute }) });
  const first = await waitForRun(home, (await runWorkflow(home, located)).id);
  isOld = false;
  await answerRun(home, first.id, { choice: "yes" });
  expect((await waitForRun(home, first.id)).error).toContain("cannot be resumed");
  isOld = true;
  expect((await waitForRun(home, (await runWorkflow(home, located)).id)).status).toBe("waiting");
  isOld = false;
  expect((await run({ trust: false })).outcome).toBe("needs-approval");
});

test("a manual workflow refuses `run`, and its gate calls no agent", async () => {
  const { repo, agents, home, located, folder, gate, approve } = await build({}, { manual: true });
  await expect(runWorkflow(home, located)).rejects.toThrow("Do the work yourself");
  await expect(gateWorkflow(home, located, { phase: "dev" })).rejects.toThrow("has not reached dev");
  repo.write(deliverablesIn(folder, "spec"));
  expect((await gate()).outcome).toBe("needs-approval");
  await approve();
  expect([(await gate()).outcome, agents.calls()]).toEqual(["passed", []]);
});

test("a workflow in a worktree leaves the user's checkout alone", async () => {
  const { repo, located, folder, run } = await build({}, { worktree: true });
  await run();
  expect(readFileSync(join(located.repo.root, folder, "spec.md"), "utf8")).toBe(SPEC);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test("a verdict follows its fixers' edits, and nobody else's", () => {
  const judged = { "spec.md": "seen", code: "seen" };
  const after = afterEdit(
    judged,
    { "spec.md": "edited", code: "seen" },
    { "spec.md": "edited", code: "fixed" },
  );
  expect(after).toEqual({ "spec.md": "seen", code: "fixed" });
});

test("no spelling reaches the gates, the settings, a role's prompt or another phase's files", () => {
  const folder = ".context/workflows/w";
  const where = { folder, phase: "plan", config: { roles: { one: { prompt: "./docs/role.md" } } } } as const;
  const own = ["GATES/spec.json", "workflow.json.", "work.json", "spec.md", "handoff-dev.md"];
  const barred = [
    ".Context/config.json",
    ".context",
    "docs/Role.md",
    ...own.map((file) => `${folder}/${file}`),
  ];
  const paths = [...barred, `${folder}/plan.md`, "src/gates/a.js"];
  expect(paths.filter((path) => isProtected(path, where))).toEqual(barred);
});

test("pr.md gives a title and a body, without the template's advice", () => {
  const text = "# Add it\n\n<!-- Replace\nthis. -->\n\n## Summary\n";
  expect(titleAndBody(text)).toEqual({ title: "Add it", body: "## Summary" });
});

test("the first format of work.json opens", () => {
  const place = { repo: { root: import.meta.dirname }, folder: "fixtures/v1" };
  expect(readWorkRecord(place).tasks).toEqual(["5d1f0c6a9b2e4f70"]);
});

test.for([
  [{}, undefined, "alpha", "beta"],
  [{ "workflow-spec-author": { agent: "beta" } }, undefined, "beta", "alpha"],
  [
    { "workflow-spec-reviewer": { agent: "alpha" }, "workflow-authenticity": { agent: "alpha" } },
    undefined,
    "alpha",
    "alpha",
  ],
  [{}, "beta", "beta", "beta"],
])("with two agents, the author's work is reviewed by the other, unless told: %j %s", async (row) => {
  const [roles, agent, author, reviewer] = row;
  const { agents, run } = await build({}, { names: ["alpha", "beta"], config: { roles } });
  await run({ agent });
  expect(Object.fromEntries(agents.calls().map((call) => [call.step, call.agent]))).toEqual({
    "workflow-spec-author": author,
    "workflow-spec-reviewer": reviewer,
    "workflow-authenticity": reviewer,
  });
});

test("past decisions are searched again by the files and the names that a document gives", async () => {
  const spec = SPEC.replace("A shop", "Through defineGetter in `src/ledger.js`, a shop");
  const { repo, agents, run } = await build(
    { "workflow-spec-author": writesDocuments({ "spec.md": spec }) },
    { hooks: true },
  );
  repo.commit("feat: book\n\nDecision: Append rows only\nReason: auditors ask", { "src/ledger.js": "1" });
  repo.commit("docs: ids\n\nDecision: Ids in middleware\nReason: defineGetter has no setter", {
    "ids.md": "1",
  });
  repo.commit("feat: paint\n\nDecision: Blue buttons\nReason: contrast", { "src/ui.js": "1" });
  await run();
  const told = (step) =>
    ["Append rows only", "has no setter", "Blue buttons"].map((words) =>
      agents.calls(step)[0].prompt.includes(words),
    );
  expect(told("workflow-spec-author")).toEqual([false, false, false]);
  expect(told("workflow-spec-reviewer")).toEqual([true, true, false]);
});

test.for([
  ["src/ledger.js", [false, true]],
  ["src/other.js", [false]],
])("a planner whose plan names %s is told the decision behind the ledger: %j", async ([path, told]) => {
  const { plan } = FEATURE.deliverables;
  const draft = `${plan["plan.md"]}\nIt is booked in \`${path}\`.\n`;
  const planner = [
    writesDocuments({ ...plan, "plan.md": draft }),
    writesDocuments({ "plan.md": `${draft}\nRows are only ever added.\n` }),
  ];
  const { repo, agents, run, approve } = await build({ "workflow-planner": planner }, { hooks: true });
  repo.commit("feat: book\n\nDecision: Append rows only\nReason: auditors ask", { "src/ledger.js": "1" });
  await run();
  await approve();
  expect(await run()).toMatchObject({ phase: "plan", outcome: "needs-approval" });
  const prompts = (step) => agents.calls(step).map(({ prompt }) => prompt);
  expect(prompts("workflow-planner").map((prompt) => prompt.includes("Append rows only"))).toEqual(told);
  expect(prompts("workflow-plan-reviewer")[0].includes("only ever added")).toBe(told.at(-1));
});

test("the approval says where an author's text was redacted", async () => {
  const spec = SPEC.replace("A shop", "Given `Authorization: Bearer mF_9.B5f-4.1JqM`, a shop");
  const { repo, folder, run, status } = await build({
    "workflow-spec-author": writesDocuments({ "spec.md": spec }),
  });
  await run();
  const line = spec.split("\n").findIndex((row) => row.includes("Bearer")) + 1;
  expect((await status()).lead.reason).toContain(`replaced by [REDACTED] at spec.md:${line}.`);
  repo.write({ [`${folder}/spec.md`]: SPEC });
  expect((await status()).blockers.at(-1).reason).toBe("The spec has not been approved.");
});

test.for([true, false])(
  "a long goal names the branch and the commit by its first clause (tests ran: %s)",
  async (isTested) => {
    const goal =
      "Add req.bearer, a getter that returns the token of an Authorization: Bearer header, or undefined.";
    const { repo, home, located, run, reachDev } = await build(
      {},
      { goal, hooks: true, config: ONLY_PHASE_GATE },
    );
    await reachDev();
    if (!isTested) {
      repo.write(FEATURE.code);
      await waiveGate(home, located, { gate: "phase", reason: "CI runs them." });
      updateWorkflow(located, (now) => ({ ...now, phase: "test" }));
      for (const gate of ["test-fix", "phase"])
        await waiveGate(home, located, { gate, reason: "CI runs them." });
    }
    await run();
    expect(located.workflow.branch).toBe("workflow/add-req-bearer");
    const message = repo.git("log", "-1", "--format=%B");
    expect(message).toMatch(
      /^feat: add req\.bearer\n\nThe goal was: Add req\.bearer, a getter.*or undefined\./s,
    );
    expect(message.match(/Context-Body: description/g)).toHaveLength(1);
    expect(repo.git("show", "HEAD", "--format=", "--", ".context/history")).not.toContain("The goal was");
  },
);
