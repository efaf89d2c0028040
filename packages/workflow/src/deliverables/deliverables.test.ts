import { decodeText } from "@whytrail/system";
import { FEATURE } from "@whytrail/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WORKFLOW_PHASES } from "../schema.ts";
import { deliverablesOf } from "./catalog.ts";
import { checkDeliverables } from "./check.ts";
import { handoffFor } from "./handoff.ts";
import { readPlan } from "./plan.ts";
import { summarizePhase } from "./summary.ts";

const FILES = Object.assign({}, ...Object.values(FEATURE.deliverables));
const SPEC = FILES["spec.md"];
const ALL = WORKFLOW_PHASES.flatMap((phase) => deliverablesOf(phase));
const problems = (file, text) =>
  WORKFLOW_PHASES.flatMap((phase) =>
    checkDeliverables(phase, (name) => (name === file ? text : FILES[name])),
  ).map(({ line = 0, text }) => `${line}: ${text}`);

const SAVED = {
  "as it is": (text) => text,
  "with a BOM and CRLF": (text) => decodeText(Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`), ""),
  "with CR and trailing spaces": (text) => text.replaceAll("\n", "  \r"),
  "with other bullets": (text) => text.replace(/^- /gm, "*   "),
  "with underlined headings": (text) => text.replace(/^## (.*)/gm, "$1\n-----"),
  "with bold headings": (text) => text.replace(/^## (.*)/gm, "**$1**"),
  "with numbered capitals": (text) =>
    text.replace(/^## (.*)/gm, (_, title) => `## 2.1. ${title.toUpperCase()}:`),
  "without empty lines": (text) => text.replace(/\n+/g, "\n"),
  "without comments": (text) => text.replace(/<!--.*?-->/gs, ""),
};
const HOLLOWED = {
  ...SAVED,
  "without placeholders": (text) => text.replace(/\{\{.*?\}\}/g, ""),
  "without braces": (text) => text.replace(/\{\{|\}\}/g, ""),
  "without comment marks": (text) => text.replace(/<!--|-->/g, ""),
  "with a new title": (text) => text.replace(/^# .*/, "# Discounts"),
};

describe.each(ALL)("$file", ({ file, template }) => {
  test("passes once filled in, however it is saved", () => {
    for (const [how, save] of Object.entries(SAVED))
      expect(problems(file, save(FILES[file])), how).toEqual([]);
  });

  test("fails while missing, empty or the template", () => {
    expect(problems(file, undefined)).toEqual([expect.stringContaining("is missing")]);
    expect(problems(file, " \n")).toEqual([expect.stringContaining("is empty")]);
    for (const [how, save] of Object.entries(HOLLOWED))
      expect(problems(file, save(template))[0], how).toMatch(/still the template|Case 1 .* needs "title"/);
  });
});

const cases = (...more) =>
  JSON.stringify(
    more.map((one) => ({ ...FEATURE.cases[0], ...one })),
    null,
    2,
  );

test.each([
  ["spec.md", SPEC.replace("gives 900", "gives {{how much}}"), /^10: The placeholder \{\{how much/],
  ["spec.md", SPEC.replace("gives 900", "gives TBD"), /^10: "TBD"/],
  ["spec.md", SPEC.replace("gives 900", "结果待定"), /^10: "待定"/],
  ["spec.md", SPEC.replace("None.", "- Do discounts stack?"), /^20: A question is still open/],
  ["spec.md", SPEC.replace("## Acceptance criteria", ""), /^0: The section "Acceptance criteria" is missing/],
  ["spec.md", SPEC.replace(/- AC.*/g, "- N/A"), /^8: The section "Acceptance criteria" is not filled/],
  ["plan.md", FILES["plan.md"].replace("L1:", "L1 or L2:"), /^3: No complexity/],
  ["plan.md", FILES["plan.md"].replace(/^\d\..*/gm, ""), /^11: There are no tasks/],
  ["use-cases.md", `${FILES["use-cases.md"]}- TODO\n`, /^10: "TODO"/],
  ["test-cases.json", "[]", /no test cases/],
  [
    "test-cases.json",
    cases({ id: "a", depends_on: ["b"] }, { id: "b", depends_on: ["a"] }),
    /^(3|12): .*cycle/,
  ],
  ["pr.md", FILES["pr.md"].replace(/^# .*/, ""), /no title/],
])("%s, fault %#", (file, text, expected) => {
  expect(problems(file, text)).toEqual([expect.stringMatching(expected)]);
});

test.each([
  "# 折扣\n## 一、功能需求\n可以打折。\n## 二、验收标准\n1、九折后应付 900 分。\n## 三、约束\n无\n## 待确认问题\n无",
  SPEC.replace("A shop can", "A TODO list shows `TBD` and `{{name}}`, and can"),
  SPEC.replace("None.", "- [x] Do they stack?\n  They do not."),
  `${SPEC.replace("## Open", "```\n## Open questions\nTBD {{x}}\n```\n## Open")}`,
  SPEC.replace("## Requirements", "## Requirements\n### Clerks"),
])("a sound spec passes, %#", (text) => expect(problems("spec.md", text)).toEqual([]));

test.each([
  ["## Complexity\nL1, since nothing calls for L2.", "L1"],
  ["## Complexity\nThis is not L1. It is L2.", "L2"],
  ["## Complexity\n- [ ] L1\n- [x] L2", "L2"],
  ["## Complexity\n- L1\n- L2", undefined],
  ["## 3. Complexity: l2", "L2"],
  ["**Complexity:** `L2`", "L2"],
  ["复杂度：Ｌ２", "L2"],
  ["| Complexity | L1 |", "L1"],
  ["Complexity: L1 or L2", undefined],
  ["## Approach\nUse the L2 cache.", undefined],
  ["## Complexity\nL2\n## Tasks\n- Add it\n  - Complexity: L1", "L2"],
])("the complexity of %j is %s", (text, level) => expect(readPlan(text).complexity).toBe(level));

test.each([
  "## Tasks\n1. Add a\n   - in a.js\n2. Add b\n## Risks\n- None known",
  "## TASK LIST\n- [x] Add a\n- [ ] Add b",
  "## Tasks\n### Add a\n- in a.js\n### Add b\n```sh\n# not a task\n```",
  "## 二、开发任务\n1、Add a\n2、Add b",
  "## Tasks\n| Task |\n| --- |\n| Add a |\n| Add b |",
])("the tasks of %j", (text) => {
  expect(readPlan(text).tasks.map(({ title }) => title)).toEqual(["Add a", "Add b"]);
});

test("a handoff lists the phase's goals, and stays short", () => {
  const long = SPEC.replace("- R2", `${"- Another requirement, of many.\n".repeat(2000)}- R2`);
  const read = (file) => (file === "spec.md" ? long : FILES[file]);
  const plan = handoffFor("plan", FEATURE.goal, read);
  for (const { file } of deliverablesOf("plan")) expect(plan).toContain(`Write ${file}`);
  expect(handoffFor("dev", FEATURE.goal, read)).toContain("2. Refuse a percentage out of range");
  expect(summarizePhase("spec", read)).toMatch(/AC3.*more lines are in the file/s);
  expect(plan.length).toBeLessThan(4500);
});

test("any text is judged, with lines that exist", () => {
  const piece = fc.constantFrom(
    ..."\n|\n|## |Tasks|Requirements|- |```|<!--|-->|{{|}}|`|---|L2|TBD|word".split("|"),
  );
  const holds = (pieces) => {
    const text = pieces.join("");
    const lines = ["spec", "plan"]
      .flatMap((phase) => checkDeliverables(phase, () => text))
      .map(({ line }) => line ?? 1);
    expect(Math.max(...lines)).toBeLessThanOrEqual(text.split("\n").length);
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 40, size: "max" }), holds), { seed: 7, numRuns: 50 });
});
