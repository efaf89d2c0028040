import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { APPROVES, deliverablesIn, finds } from "@whytrail/testing";
import { expect, test } from "vitest";
import { advance } from "../actions/advance.ts";
import { waiveGate } from "../actions/approve-waive.ts";
import { startWorkflow } from "../actions/start.ts";
import { build } from "../fixtures/build.ts";
import { LARGE } from "../gates/fixtures/trial.ts";
import { updateWorkflow } from "../state/store.ts";
import { addToWorkRecord } from "../work/record.ts";
import { runWorkflow } from "./launch.ts";

const chainOf = (...dev) => ({ workflow: { gates: { dev } } });

test("a later gate's fix has the earlier one judged again", async () => {
  const wrong = finds("Wrong.");
  const { repo, agents, gate, states, reachDev } = await build(
    {
      "workflow-data-simulator": [wrong, APPROVES],
      "workflow-conformance-reviewer": [APPROVES, wrong, APPROVES],
      "workflow-code-fixer": { sh: "echo x >>new.js" },
    },
    { config: chainOf("conformance", "simulated-data") },
  );
  await reachDev();
  repo.write(LARGE);
  expect((await gate({ fix: true })).outcome).toBe("passed");
  const steps = agents.calls().map(({ step }) => step.split("-")[1]);
  expect(steps.join(" ")).toBe("conformance data code data conformance code conformance data authenticity");
  expect(await states("dev")).toEqual(["passed", "passed", "passed"]);
});

test("checks that keep changing the files end after three passes, with none that holds", async () => {
  const { repo, gate, states, reachDev } = await build(
    {},
    { manual: true, config: { ...chainOf(), commands: { test: "echo x >>log.txt; sh check.sh" } } },
  );
  await reachDev();
  repo.write({ "new.js": "" });
  expect(await gate()).toMatchObject({
    outcome: "blocked",
    reason: expect.stringContaining("no pass holds"),
  });
  expect([repo.read("log.txt"), await states("dev")]).toEqual(["x\n".repeat(3), ["stale"]]);
});

test("a worktree is set up before its checks, again after a failure, and then no more", async () => {
  const commands = { test: "sh check.sh", setup: "echo x >>tries; test $(wc -l <tries) -gt 1" };
  const { repo, located, gate } = await build(
    {},
    { manual: true, worktree: true, config: { ...chainOf(), commands } },
  );
  updateWorkflow(located, (now) => ({ ...now, phase: "dev" }));
  expect((await gate()).reason).toContain("could not set up the worktree");
  expect((await gate()).outcome).toBe("passed");
  await gate({ phase: "dev" });
  expect([readFileSync(join(located.repo.root, "tries"), "utf8"), repo.has("tries")]).toEqual([
    "x\nx\n",
    false,
  ]);
});

test("a folder that git ignores is told of at the start, and refused to agents", async () => {
  const { repo, agents, home, located } = await build();
  repo.write({ ".gitignore": ".context/workflows/\n" });
  await expect(runWorkflow(home, located)).rejects.toThrow("Take it out of .gitignore");
  expect((await startWorkflow(home, { goal: "More" })).notes.join()).toContain("teammates will not see it");
  expect(agents.calls()).toEqual([]);
});

test("work.json is not read or written through a link", async () => {
  const { repo, located, folder } = await build();
  const outside = join(repo.sandbox.dir, "outside.json");
  symlinkSync(outside, join(repo.dir, folder, "work.json"));
  expect(() => addToWorkRecord(located, { tasks: ["a"] })).toThrow("symbolic link");
  expect(existsSync(outside)).toBe(false);
});

test("a key from the environment gets into neither a waiver nor a handoff", async () => {
  const key = "plain-words-nobody-would-flag";
  const { repo, home, located, folder, approve } = await build({}, { manual: true });
  const keyed = { ...home, env: { ...home.env, OPENAI_API_KEY: key } };
  const spec = `${folder}/spec.md`;
  repo.write({ [spec]: deliverablesIn(folder, "spec")[spec].replace("A shop", key) });
  await waiveGate(keyed, located, { gate: "phase", reason: `Tried with ${key}.` });
  await approve();
  await advance(keyed, located);
  for (const file of ["gates/spec.json", "handoff-plan.md"]) {
    expect(repo.read(`${folder}/${file}`)).toContain("[REDACTED]");
    expect(repo.read(`${folder}/${file}`)).not.toContain(key);
  }
});

test("agents do not write on a branch that is not the workflow's", async () => {
  const { repo, agents, home, located } = await build();
  repo.git("switch", "-q", "main");
  await expect(runWorkflow(home, located)).rejects.toThrow("Switch to workflow/");
  expect(agents.calls()).toEqual([]);
});

test("a handoff follows an edit of the plan, and in test the way on is test's own gate", async () => {
  const { repo, located, folder, gate, status, reachDev } = await build(
    {},
    { manual: true, config: chainOf() },
  );
  await reachDev();
  updateWorkflow(located, (now) => ({ ...now, phase: "test" }));
  expect((await status()).next_command).toBe(`whytrail workflow gate ${located.workflow.id}`);
  repo.write({ [`${folder}/handoff-dev.md`]: "An older plan.\n", broken: "" });
  await gate();
  expect(repo.read(`${folder}/handoff-dev.md`)).toContain("Refuse a percentage out of range");
});
