import { addNote, listNotes } from "@whytrail/capture";
import { APPROVES, deliverablesIn, FEATURE, finds } from "@whytrail/testing";
import { expect, test } from "vitest";
import { build } from "../fixtures/build.ts";
import { PLANNED, SPEC, started } from "../state/fixtures/project.ts";
import { abortWorkflow } from "./abort.ts";
import { advance } from "./advance.ts";
import { approvePhase, waiveGate } from "./approve-waive.ts";

const decisionsIn = async ({ repo }) => (await listNotes(repo)).flatMap(({ findings }) => findings.decisions);
const titlesIn = async (located) => (await decisionsIn(located)).map(({ title }) => title);

test("only an approved plan's decisions wait for a commit, and nothing of how the gates went", async () => {
  const second = JSON.stringify({ decisions: [{ title: "Round **down**", reason: "The till does." }] });
  const { repo, agents, home, located, folder, gate, approve } = await build({
    "workflow-plan-reviewer": [finds("A slip."), APPROVES],
    "workflow-retrospect": [JSON.stringify(FEATURE.replies["workflow-retrospect"]), second],
  });
  const edit = () =>
    repo.write({ [`${folder}/use-cases.md`]: `${repo.read(`${folder}/use-cases.md`)}More.\n` });
  await addNote(located.repo, { decision: "Mine" });
  repo.write(deliverablesIn(folder, "spec"));
  await gate();
  await approve();
  await advance(home, located);
  repo.write(deliverablesIn(folder, "plan"));
  await gate();
  edit();
  await gate();
  await gate();
  expect(agents.calls("workflow-retrospect")).toHaveLength(1);
  expect(repo.read(`${folder}/retrospect-plan.md`)).toContain("A slip.");
  expect(await titlesIn(located)).toEqual(["Mine"]);
  await approve();
  await approve();
  expect(await decisionsIn(located)).toMatchObject([
    { title: "Mine" },
    { title: "Keep prices in whole cents", rejected_alternatives: [{ option: "Decimal fractions" }] },
  ]);

  edit();
  await gate();
  expect(await titlesIn(located)).toEqual(["Mine"]);
  await approve();
  expect(await titlesIn(located)).toEqual(["Mine", "Round down"]);
  await abortWorkflow(home, located);
  expect(await titlesIn(located)).toEqual(["Mine"]);
});

test("a waiver is one note for as long as it stands", async () => {
  const { home, located, write } = await started();
  write({ "spec.md": SPEC });
  await waiveGate(home, located, { gate: "phase", reason: "The client signed it." });
  await approvePhase(home, located);
  await advance(home, located);
  const waiver = (reason) => [
    { title: expect.stringContaining("Waive phase gate (spec)"), rationale: expect.stringContaining(reason) },
  ];
  expect(await decisionsIn(located)).toMatchObject(waiver("The client signed it."));
  await waiveGate(home, located, { phase: "spec", gate: "phase", reason: "They signed it again." });
  expect(await decisionsIn(located)).toMatchObject(waiver("They signed it again."));
  write({ ...PLANNED, "spec.md": `${SPEC}More.\n` });
  await expect(advance(home, located)).rejects.toThrow("stale");
  expect(await decisionsIn(located)).toEqual([]);
});

test("a commit takes a plan's decisions only while the plan is the one that was approved", async () => {
  const { repo, home, located, folder, reachDev } = await build({}, { hooks: true });
  await reachDev();
  const approve = () => approvePhase(home, located, { phase: "plan" });
  const plan = `${repo.read(`${folder}/plan.md`)}\n## Decisions\n\n- Decision: Use cents\n  - Reason: Floats drift.\n\n## Later\n\n- [ ] Coupons\n`;
  const commitWith = (text) => {
    repo.write({ [`${folder}/plan.md`]: text });
    repo.git("add", ".");
    repo.commit("docs: plan the discounts");
    return repo.git("show", "HEAD", "--", ".context/history");
  };
  repo.write({ [`${folder}/plan.md`]: plan });
  await approve();
  expect(commitWith(plan.replace("Use cents", "Use floats"))).not.toContain("Floats drift");

  // The same decisions, approved again in a changed plan. Ticks and line ends are no change.
  repo.write({ [`${folder}/plan.md`]: `${plan}More.\n` });
  await approve();
  expect(
    commitWith(`${plan}More.\n`.replace("[ ] Coupons", "[x] Coupons").replaceAll("\n", "\r\n")),
  ).toContain("Floats drift");
  expect(await titlesIn(located)).toEqual([]);
});
