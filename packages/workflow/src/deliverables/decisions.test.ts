import { decisionLines } from "@whytrail/engine";
import { deliverablesIn, FEATURE, writesDocuments } from "@whytrail/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { build } from "../fixtures/build.ts";
import { blankDeliverables } from "../work/authorship.ts";
import { readDecisions } from "./decisions.ts";
import { PLAN } from "./templates/plan.ts";

const CENTS = {
  title: "Use whole cents",
  reason: "Floats drift when added.",
  rejected: [
    { option: "Decimals", why: "a new dependency" },
    { option: "`a||b`", why: "hides 0" },
  ],
  tradeoffs: ["Half cents round."],
  risks: [],
};
const planWith = (body) =>
  FEATURE.deliverables.plan["plan.md"].replace("## Tasks", `## Decisions\n\n${body}\n\n## Tasks`);

test.each([
  decisionLines(CENTS),
  "### Decision: Use whole cents\n**Reason:** Floats drift\nwhen added.\n\n**Rejected**: Decimals|a new dependency\nRejected: `a||b` | hides 0\nTrade-offs: Half cents round.\nRisk: None.",
  "Some words first.\n\n1. **Decision:** Use whole cents\n   - Reason: Floats drift\n     when added.\n   - Rejected:\n     - Decimals | a new dependency\n     - `a||b` | hides 0\n   - Tradeoff: Half cents round.\n\nA closing remark.",
  decisionLines(CENTS).replace("- Rejected: Decimals", "\x1b[32m- Rejected: Decimals\x1b[0m"),
  decisionLines(CENTS)
    .replace("Decision:", "Decision 1:")
    .replace("Tradeoff", "Trade off")
    .replace(" | ", "｜"),
  decisionLines(CENTS).replaceAll("- ", "-"),
  decisionLines(CENTS).replaceAll("- ", "– "),
])("a decision is read however it is laid out (%#)", (body) =>
  expect(readDecisions(planWith(body))).toEqual({ decisions: [CENTS], problems: [] }),
);

test("the decisions that are shown can be pasted into a plan, and read back the same", () => {
  const word = fc.constantFrom("Tasks", "Reason:", "cents", "`a b`", "#", "-", "1.", "分", "**x**");
  const words = fc.array(word, { maxLength: 5 }).map((some) => ["Use", ...some, "it"].join(" "));
  const decision = fc.record({
    ...{ title: words, reason: words, tradeoffs: fc.array(words), risks: fc.array(words) },
    rejected: fc.array(fc.record({ option: words, why: words })),
  });
  const property = fc.property(fc.array(decision, { maxLength: 3 }), (decisions) => {
    const plan = planWith(decisions.map(decisionLines).join("\n"));
    expect(readDecisions(plan)).toEqual({ decisions, problems: [] });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test.each(["None.", "- Decision: None", "We chose cents.", "```\nDecision: x\n```"])(
  "%j lists none",
  (body) => expect(readDecisions(planWith(body))).toEqual({ decisions: [], problems: [] }),
);

test.each([
  ["- Decision: Cents", "Reason:"],
  ["- Decision: Cents\n  - Reason: Drift.\n  - Rejected: Floats", "why not"],
  ["- Decision: Cents\n  - Reason: Drift.\n  - Alternatives: Floats", "would not be recorded"],
  [
    "- Decision: Cents\n  - Reason: Drift.\n- Round down\n  - Reason: The till does.",
    "would not be recorded",
  ],
])("%j is a fault of the plan", (body, text) =>
  expect(readDecisions(planWith(body)).problems).toEqual([
    { text: expect.stringContaining(text), line: expect.any(Number) },
  ]),
);

test("a plan's decisions are shown, and reach the commit's entry as a person reworded them", async () => {
  const planner = writesDocuments({
    ...FEATURE.deliverables.plan,
    "plan.md": planWith(decisionLines(CENTS)),
  });
  const config = { workflow: { gates: { spec: [], plan: [], dev: [] } } };
  const { repo, agents, folder, run, approve } = await build(
    { "workflow-planner": planner },
    { hooks: true, config },
  );
  repo.write(deliverablesIn(folder, "spec"));
  await run();
  await approve();
  expect((await run()).reason).toContain(decisionLines(CENTS));
  const cases = JSON.stringify(FEATURE.cases.map((one) => ({ ...one, command: "sh check.sh" })));
  repo.write({
    [`${folder}/plan.md`]: planWith(
      decisionLines({ ...CENTS, title: "Count in **cents**", risks: ["Yen."] }),
    ),
    [`${folder}/test-cases.json`]: cases,
  });
  await approve();
  expect(await run()).toMatchObject({ phase: "pr" });
  const entry = repo.git("grep", "-hF", '"summary":"feat: add percentage', "HEAD", "--", ".context/history");
  expect(JSON.parse(entry).decisions.filter(({ source }) => source !== "diff")).toMatchObject([
    { title: "Count in cents", rejected_alternatives: [{ option: "Decimals" }, {}] },
  ]);
  expect(agents.calls("workflow-retrospect")).toEqual([]);
  const { tests, changes } = JSON.parse(entry);
  expect(tests).toEqual([{ command: "sh check.sh", result: "passed" }]);
  expect(changes.files.slice(0, Object.keys(FEATURE.code).length)).toEqual(Object.keys(FEATURE.code).sort());
  expect(changes.files).toContain(`${folder}/plan.md`);
});

test("the template of the first release, which had no decisions, is still for agents to fill in", async () => {
  const { repo, located, folder } = await build();
  repo.write({ [`${folder}/plan.md`]: PLAN.replace(/## Decisions.*(?=## Tasks)/s, "") });
  expect(blankDeliverables(located, "plan")).toContain("plan.md");
  repo.write({ [`${folder}/plan.md`]: `${PLAN}Mine.\n` });
  expect(blankDeliverables(located, "plan")).not.toContain("plan.md");
});
