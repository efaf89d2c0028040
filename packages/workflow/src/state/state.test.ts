import { once } from "node:events";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeRunState } from "@whytrail/engine";
import { logLines, rewind, setUpRunKind } from "@whytrail/testing/runs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { abortWorkflow } from "../actions/abort.ts";
import { advance } from "../actions/advance.ts";
import { approvePhase, waiveGate } from "../actions/approve-waive.ts";
import { startWorkflow } from "../actions/start.ts";
import { isWorkflowId, workflowSchema } from "../schema.ts";
import { listWorkflows, workflowStatus } from "../status/workflow-status.ts";
import { findBase } from "./base.ts";
import { chainOf } from "./chain-config.ts";
import { homeAt, PLANNED, project, SPEC, started } from "./fixtures/project.ts";
import { findWorkflow } from "./locate.ts";
import { slugOf } from "./naming.ts";
import { workflowRuns } from "./runs.ts";

const SECRET = "blue-heron-launch";

describe("starting", () => {
  test("any goal gives a valid id", () => {
    expect(["Café: add ../discounts!", "给购物车加折扣", "🙂", "word ".repeat(20)].map(slugOf)).toEqual([
      "cafe-add-discounts",
      "给购物车加折扣",
      "workflow",
      "word-word-word-word-word-word-word-word",
    ]);
    const long = [
      "Add a getter for tokens that returns the one in the header",
      "Add req.bearer, a getter that returns the token",
    ];
    expect(long.map(slugOf)).toEqual(["add-a-getter-for-tokens", "add-req-bearer"]);
    const goals = fc.string({ unit: "binary", maxLength: 120 });
    fc.assert(
      fc.property(goals, (goal) => isWorkflowId(`2026-01-02-${slugOf(goal)}`)),
      { seed: 1 },
    );
  });

  test("needs init and a goal, leaves the default branch, and tells workflows apart", async () => {
    const repo = project();
    const home = await homeAt(repo);
    await expect(startWorkflow(home, { goal: " " })).rejects.toThrow("needs a goal");
    const first = await startWorkflow(home, { goal: "Add discounts" });
    expect(first.notes.join()).toContain("new branch, workflow/add-discounts");
    expect(repo.read(`${first.folder}/spec.md`)).toContain("## Requirements");
    repo.git("add", ".");
    repo.commit("docs: spec");
    repo.git("switch", "-q", "main");
    const second = await startWorkflow(home, { goal: "Add discounts" });
    expect(second.workflow).toMatchObject({
      id: expect.stringMatching(/discounts-2$/),
      branch: "workflow/add-discounts-2",
    });
    repo.git("merge", "-q", "workflow/add-discounts");
    expect((await findWorkflow(home)).workflow.id).toBe(second.workflow.id);
    expect((await findWorkflow(home, "add-discounts")).workflow.id).toBe(first.workflow.id);
    await expect(findWorkflow(home, "add")).rejects.toThrow("fits 2 workflows");
    await expect(findWorkflow(home, "../..")).rejects.toThrow("no workflow");
    repo.git("switch", "-q", "--orphan", "bare");
    await expect(startWorkflow(home, { goal: "Other" })).rejects.toThrow("whytrail init");
  });

  test("a worktree is listed from every checkout, is redacted alike, and outlasts an abort", async () => {
    const repo = project();
    repo.write({ ".context/config.json": JSON.stringify({ redact: { deny: [SECRET] } }) });
    const home = await homeAt(repo);
    const located = await startWorkflow(home, { goal: `Ship ${SECRET}`, worktree: true });
    expect(repo.git("branch", "--show-current")).toBe("main");
    const waived = await waiveGate(home, await findWorkflow(home), { reason: `See ${SECRET}` });
    expect(waived).toMatchObject({ worktree: located.repo.root, branch: "workflow/ship" });
    expect((await abortWorkflow(home, located)).status).toBe("aborted");
    const stored = ["workflow.json", "gates/spec.json"].map((file) =>
      readFileSync(join(located.repo.root, located.folder, file)),
    );
    expect(stored.join()).not.toContain(SECRET);
    await expect(advance(home, located)).rejects.toThrow("is aborted");
  });
});

describe("moving on", () => {
  test("needs the whole chain and an approval, and a waiver is never a pass", async () => {
    const { repo, home, located, write, pass, status } = await started(false);
    write({ "spec.md": SPEC, "use-cases.md": "Begun early." });
    await pass("spec");
    await expect(advance(home, located)).rejects.toThrow("Spec review (spec) has not run");
    await expect(waiveGate(home, located, { reason: " " })).rejects.toThrow("needs a reason");
    await expect(waiveGate(home, located, { reason: "Soon", gate: "conformance" })).rejects.toThrow(
      "not reached",
    );
    await waiveGate(home, located, { reason: "Read it together" });
    await expect(advance(home, located)).rejects.toThrow("has not been approved");
    expect((await approvePhase(home, located)).phases[0].state).toBe("waived");
    expect((await advance(home, located)).workflow.phase).toBe("plan");
    expect(repo.read(`${located.folder}/use-cases.md`)).toBe("Begun early.");
    expect(repo.read(`${located.folder}/handoff-plan.md`)).toContain("Write plan.md");
    write({ "spec.md": `${SPEC}- No coupons.\n` });
    expect((await status()).phases[0]).toMatchObject({ state: "stale", approval: { state: "stale" } });
  });

  test("a template is never approved, even with the phase gate waived", async () => {
    const { home, located } = await started();
    await expect(approvePhase(home, located)).rejects.toThrow("still the template");
    await waiveGate(home, located, { gate: "phase", reason: "In a hurry" });
    await expect(approvePhase(home, located)).rejects.toThrow("still the template");
  });

  test("changing the chain makes no pass", async () => {
    const { repo, write, pass, status } = await started(false);
    write({ "spec.md": SPEC });
    await pass("spec", "spec-review", "failed");
    await pass("spec");
    repo.write({ ".context/config.json": '{"workflow":{"gates":{"spec":[]}}}' });
    expect((await status()).phases[0].gates).toMatchObject([{ state: "stale", changed: ["chain"] }]);
    const chain = (gates) => () => chainOf({ workflow: { gates } }, "dev");
    expect(chain({ dev: ["phase", "review-fix", "review-fix"] })()).toEqual(["review-fix", "phase"]);
    for (const wrong of [{ dev: ["spec-review"] }, { dev: "phase" }, { develop: [] }, []]) {
      expect(chain(wrong)).toThrow("workflow.gates");
    }
  });

  test("passes go stale with what they judged, and with nothing else", async () => {
    const { repo, home, located, write, pass, clear, reachDev, status, states } = await started();
    await reachDev();
    repo.write({ "new.js": "let a;\r\nlet b;\r\n" });
    await clear("dev");
    const passed = { spec: "passed passed", plan: "passed passed", dev: "passed passed passed passed" };
    write({
      "plan.md": PLANNED["plan.md"].replace("[ ] Add", "[x] Add").replace("Tasks", "Tasks "),
      "pr.md": "# Later",
    });
    repo.write({ ".context/history/commits.jsonl": "{}\n" });
    chmodSync(join(repo.dir, "cart.js"), 0o755);
    repo.git("add", ".");
    repo.commit("feat: discounts");
    expect(await states()).toMatchObject(passed);
    repo.git("clone", "-q", "-c", "core.autocrlf=true", ".", "../clone");
    expect(repo.read("../clone/cart.js")).toContain("\r\n");
    expect(await states(await homeAt(repo, join(repo.dir, "../clone")))).toMatchObject(passed);

    repo.write({ "cart.js": "let other;\n" });
    expect((await states()).dev).toBe("stale stale stale stale");
    await clear("dev");
    await advance(home, located);
    rmSync(join(repo.dir, "new.js"));
    expect((await states()).dev).toBe("passed passed passed stale");
    await pass("dev");
    repo.write({ ".context/config.json": '{"commands":{"test":"true"}}' });
    expect((await status()).phases[2].gates[3].changed).toEqual(["commands"]);

    write({ "plan.md": PLANNED["plan.md"].replace("[x] L1", "[ ] L1").replace("[ ] L2", "[x] L2") });
    expect((await states()).plan).toBe("stale pending stale");
    write({ ...PLANNED, "spec.md": `${SPEC}- No coupons.\n` });
    await expect(advance(home, located)).rejects.toThrow(`gate ${located.workflow.id} --phase spec`);
    await clear("spec");
    expect(await states()).toMatchObject({ spec: "passed passed", plan: "stale stale" });
  });

  test("a status starts no filter or monitor, and leaves the index alone", async () => {
    const { repo, pass, states } = await started();
    repo.write({ ".gitattributes": "* filter=mark\n", "cart.js": "let edited;\n" });
    for (const key of ["filter.mark.clean", "core.fsmonitor"]) repo.git("config", key, "touch ../ran");
    const index = repo.read(".git/index");
    await pass("dev");
    expect((await states()).dev).toMatch(/passed$/);
    expect(repo.has("../ran")).toBe(false);
    expect(repo.read(".git/index")).toBe(index);
  });

  test("a gate runs only while its run's process lives, and abort cancels the run", async () => {
    const { repo, home, start } = await setUpRunKind({
      name: "workflow",
      execute: async (run, input) => {
        run.show({ ...input, phase: "spec", gate: "spec-review" });
        if (!run.signal.aborted) await once(run.signal, "abort");
        run.signal.throwIfAborted();
      },
    });
    repo.write({ ".context/config.json": "{}" });
    const { located, states } = await started(false, repo);
    const id = await start({ workflow: located.workflow.id });
    await expect.poll(async () => (await states()).spec, { timeout: 30_000 }).toBe("running pending");
    await expect(waiveGate(home, located, { reason: "Slow" })).rejects.toThrow("is at work");
    expect((await workflowStatus(home, located, { ownRun: id })).phases[0].state).toBe("pending");
    const [[live], log] = [workflowRuns(home, located.workflow.id), logLines(home, id).join("\n")];
    expect((await abortWorkflow(home, located)).run.status).toBe("cancelled");
    rewind(home, id, log);
    writeRunState(home, live);
    expect(await workflowStatus(home, located)).toMatchObject({ run: { status: "interrupted" } });
    expect((await states()).spec).toBe("pending pending");
  });
});

describe("someone else's folder", () => {
  test("format 1 opens", async () => {
    const repo = project();
    const fixture = fileURLToPath(new URL("fixtures/v1", import.meta.url));
    cpSync(fixture, join(repo.dir, ".context/workflows"), { recursive: true });
    const { workflows, damaged } = await listWorkflows(await homeAt(repo));
    expect(damaged).toEqual([]);
    expect(workflows).toMatchObject([{ phase: "dev", can_advance: true }]);
    expect(workflows[0].phases.map(({ state }) => state)).toEqual([
      "passed",
      "passed",
      "waived",
      "pending",
      "pending",
    ]);
  });

  test("damage is named, passes nothing, is not overwritten, and hides no other workflow", async () => {
    const { repo, home, located, write, clear, status } = await started();
    write({ "spec.md": SPEC });
    await clear("spec");
    const conflict = `<<<<<<< HEAD\n${repo.read(`${located.folder}/gates/spec.json`)}=======\n>>>>>>> other\n`;
    write({ "gates/spec.json": conflict });
    repo.write({ ".context/workflows/2020-01-01-old/workflow.json": '{"version": 2}' });
    expect(await status()).toMatchObject({
      can_advance: false,
      damaged: [{ file: `${located.folder}/gates/spec.json` }],
    });
    await expect(approvePhase(home, located)).rejects.toThrow("gates/spec.json: it has conflict markers");
    expect(repo.read(`${located.folder}/gates/spec.json`)).toBe(conflict);
    expect(await listWorkflows(home)).toMatchObject({
      workflows: [{ phase: "spec" }],
      damaged: [{ id: "2020-01-01-old" }],
    });
    await expect(findWorkflow(home, "old")).rejects.toThrow("old/workflow.json: it is from a later whytrail");
    for (const wrong of [{ base: "--output=x" }, { branch: "-f" }, { branch: "a:main" }, { id: "../x" }]) {
      expect(workflowSchema.safeParse({ ...located.workflow, ...wrong }).success).toBe(false);
    }
  });

  test.skipIf(process.platform === "win32")(
    "no link is followed, and text is redacted when shown",
    async () => {
      const { repo, home, located, write, status } = await started();
      await waiveGate(home, located, { reason: `About ${SECRET}` });
      write({ "workflow.json": JSON.stringify({ ...located.workflow, goal: SECRET }) });
      repo.write({ ".context/config.json": JSON.stringify({ redact: { deny: [SECRET] } }) });
      expect(JSON.stringify(await status())).not.toContain(SECRET);
      const [gates, outside] = [join(repo.dir, located.folder, "gates"), join(repo.sandbox.dir, "outside")];
      rmSync(gates, { recursive: true });
      mkdirSync(outside);
      symlinkSync(outside, gates);
      await expect(waiveGate(home, located, { reason: "Why not" })).rejects.toThrow("symbolic link");
      expect(readdirSync(outside)).toEqual([]);
    },
  );
});

test("no branch is made in the middle of a merge", async () => {
  const repo = project();
  repo.write({ ".git/MERGE_HEAD": repo.git("rev-parse", "HEAD") });
  await expect(started(true, repo)).rejects.toThrow("`git merge` is under way");
  expect(repo.git("branch")).toBe("* main");
});

test("the base follows a rebase or a merge, and never takes in the workflow's own changes", async () => {
  const repo = project();
  const sh = (script) => expect(repo.run("sh", ["-ec", script]).status).toBe(0);
  const commit = (name) => `echo ${name} >${name}; git add ${name}; git commit -qm ${name}`;
  const upstream = (name, how) =>
    sh(`git switch -q main; ${commit(name)}; git switch -q -; git ${how} -q main`);
  sh(`git switch -qc topic; ${commit("earlier")}`);
  const { located, status } = await started(true, repo);
  const changed = async () =>
    repo.git("diff", "--name-only", await findBase(located), "HEAD", "--", ":!.context");
  sh(commit("work"));
  expect(await findBase(located)).toBe(located.workflow.base);
  upstream("theirs", "rebase");
  expect([await changed(), (await status()).base]).toEqual(["work", repo.git("rev-parse", "HEAD^")]);
  sh("git reset -q --soft HEAD^; git commit -q --amend --no-edit");
  expect(await changed()).toBe("earlier\nwork");
  upstream("more", "merge");
  expect(await changed()).toBe("earlier\nwork");
  sh("git add .; git commit -qm folder; git branch -f main");
  expect(await findBase(located)).toBe(located.workflow.base);
});
