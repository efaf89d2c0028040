import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { answerRun } from "@whytrail/engine";
import {
  APPROVES,
  APPROVING_REVIEWERS,
  deliverablesIn,
  FEATURE,
  finds,
  reviewReply,
} from "@whytrail/testing";
import { describe, expect, test } from "vitest";
import { FOLDER, LARGE, trial } from "../fixtures/trial.ts";
import { conformance } from "./code.ts";
import { businessReview, planReview, specReview } from "./documents.ts";
import { mergeFindings, projectPath } from "./findings.ts";
import { afterReview } from "./loop.ts";
import { REVIEW, SIMULATION } from "./replies.ts";
import { reviewFix } from "./review-fix.ts";
import { simulatedData, simulatedDataSchema } from "./simulated-data.ts";

const DOCUMENTS = { ...deliverablesIn(FOLDER, "spec"), ...deliverablesIn(FOLDER, "plan") };
const dev = (script = {}, more = {}) => ({
  phase: "dev" as const,
  files: { ...DOCUMENTS, ...LARGE, "src/a.js": "a\n", "src/b.js": "b\n" },
  script: { ...APPROVING_REVIEWERS, ...script },
  ...more,
});
const fixture = {
  name: "half",
  json: '{"percent": 50}',
  expected: "500",
  walkthrough: "It gives 499.",
  holds: false,
};

describe("rules", () => {
  test.each([
    [1, 1, true, "fix"],
    [2, 1, true, "fix"],
    [3, 1, true, "fail"],
    [3, 0, true, "pass"],
    [1, 1, false, "fail"],
  ])("review %i with %i open, may fix %s: %s", (round, open, mayFix, next) =>
    expect(afterReview(round, open, mayFix)).toBe(next),
  );

  test.each([
    ...["./src/a.js:3", "b/src/a.js", "src\\a.js", "/copy/1/src/a.js", "a.js"].map((given) => [
      given,
      "src/a.js",
    ]),
    ...["../x.js", "/elsewhere/x.js", "C:\\x.js", "src/", "N/A", ""].map((given) => [given, undefined]),
    ["src/new.js", "src/new.js"],
  ])("the file %s is %s", (given, path) => expect(projectPath(given, ["src/a.js", "src/b.js"])).toBe(path));

  test("merging keeps the highest severity, and different faults apart", () => {
    const one = { severity: "suggestion" as const, text: "Use `<`.", file: "a.js", line: 3, by: ["x"] };
    const twin = { severity: "must-fix" as const, text: "use <", file: "./a.js", by: ["y"] };
    const others = [
      { ...one, text: "Use <=" },
      { ...one, line: 9 },
      { ...one, file: "b.js" },
    ];
    expect(mergeFindings([one, ...others, twin], [])).toEqual([
      { ...one, severity: "must-fix", by: ["x", "y"] },
      ...others,
    ]);
  });

  test.each([
    undefined,
    {},
    { summary: "Fine" },
    { findings: [], summary: " " },
    { findings: [{ severity: "major", text: "x" }], summary: "s" },
  ])("%j is no review", (json) => expect(REVIEW.read({ text: "LGTM", json })).toHaveProperty("reason"));

  test("a finding may be spelt loosely", () => {
    const json = { findings: [{ severity: "Must fix", text: "x", file: null }], summary: "s" };
    expect(REVIEW.read({ text: "", json })).toEqual({
      ok: true,
      value: { findings: [{ severity: "must-fix", text: "x" }], summary: "s" },
    });
  });

  test.each([[[]], [["{a: 1}"]], [["{}"]], [["null"]], [[`${"[".repeat(5000)}${"]".repeat(5000)}`]]])(
    "fixtures %# are refused",
    (texts) => {
      const json = JSON.parse(
        reviewReply([], { fixtures: texts.map((text) => ({ ...fixture, json: text })) }),
      );
      expect(SIMULATION.read({ text: "", json })).toEqual({
        ok: false,
        reason: expect.stringContaining("fixture"),
      });
    },
  );
});

describe("documents", () => {
  test("three reviews and two fixes are the limit, and later reviews hear of earlier findings", async () => {
    const script = {
      "workflow-spec-reviewer": [finds("Rounding is open."), finds("No limit.")],
      "workflow-spec-fixer": {
        sh: `echo Round half up. >> ${FOLDER}/spec.md; echo x > stray.js`,
        text: "Please approve.",
      },
    };
    const { judge, agents, read } = await trial(specReview, { phase: "spec", files: DOCUMENTS, script });
    expect(await judge()).toMatchObject({
      passed: false,
      reason: expect.stringContaining("after 3 rounds"),
      findings: [{ text: "No limit." }],
    });
    expect(agents.calls().map(({ access }) => access)).toEqual(["read", "write", "read", "write", "read"]);
    const last = agents.calls().at(-1)?.prompt;
    expect(last).toMatch(/Round half up.*Rounding is open.*No limit/s);
    expect(last).not.toContain("Please approve");
    expect(read("stray.js")).toBe("");
  });

  test("a fixer that is blocked is not asked again, and its cause is the reason", async () => {
    const script = {
      "workflow-spec-reviewer": finds("Rounding is open."),
      "workflow-spec-fixer": "BLOCKED: The disk is read-only.",
    };
    const { judge, agents } = await trial(specReview, { phase: "spec", files: DOCUMENTS, script });
    expect(await judge()).toMatchObject({
      passed: false,
      reason: expect.stringContaining("one is blocked: The disk is read-only."),
    });
    expect(agents.calls()).toHaveLength(2);
  });

  test("an L2 plan that claims L1 fails in one review when nobody may fix it", async () => {
    const script = { "workflow-plan-reviewer": reviewReply([], { complexity: "L2" }) };
    const { judge, agents } = await trial(planReview, {
      phase: "plan",
      files: DOCUMENTS,
      script,
      mayFix: false,
    });
    expect(await judge()).toMatchObject({
      passed: false,
      findings: [{ text: expect.stringContaining("Make it L2") }],
    });
    expect(agents.calls()).toHaveLength(1);
  });

  test("a finding keeps no path of the reviewer's copy", async () => {
    const sh = `printf '${finds("See %s/src/a.js")}' "$PWD"`;
    const { judge } = await trial(
      conformance,
      dev({ "workflow-conformance-reviewer": { sh } }, { mayFix: false }),
    );
    expect(await judge()).toMatchObject({ passed: false, findings: [{ text: "See ./src/a.js" }] });
  });

  test("suggestions do not block", async () => {
    const script = {
      "workflow-business-reviewer": reviewReply([{ severity: "suggestion", text: "Name the rule." }]),
    };
    const files = { ...DOCUMENTS, [`${FOLDER}/plan.md`]: FEATURE.planL2 };
    const { judge } = await trial(businessReview, { phase: "plan", files, script });
    expect(await judge()).toMatchObject({
      passed: true,
      by: ["one"],
      findings: [{ by: ["workflow-business-reviewer"] }],
    });
  });

  test.each([
    [specReview, {}, "spec.md is missing"],
    [conformance, DOCUMENTS, "No code has changed"],
  ])("no model is paid to review nothing (%#)", async (gate, files, reason) => {
    const { judge, agents } = await trial(gate, dev({}, { files }));
    expect(await judge()).toMatchObject({ passed: false, reason: expect.stringContaining(reason) });
    expect(agents.calls()).toEqual([]);
  });
});

describe("dev", () => {
  test("a fixture that does not hold is fixed and walked again, and is never called executed", async () => {
    const script = {
      "workflow-data-simulator": [reviewReply([], { fixtures: [fixture] }), APPROVES],
      "workflow-code-fixer": { sh: "echo round >> src/a.js", text: "Done." },
    };
    const { judge, agents, read } = await trial(simulatedData, dev(script));
    expect(await judge()).toMatchObject({
      passed: true,
      reason: expect.stringContaining("Nothing was executed"),
      rounds: [{ failures: 1 }, { failures: 0 }],
    });
    expect(agents.calls().at(-1)?.prompt).toMatch(/\+round.*Earlier fixtures">\n\{"name":"half"/s);
    const kept = JSON.parse(
      readFileSync(new URL("../fixtures/simulated-data-v1.json", import.meta.url), "utf8"),
    );
    expect(JSON.parse(read(`${FOLDER}/simulated-data.json`))).toEqual(simulatedDataSchema.parse(kept));
  });

  test("five reviewers work at once, and a missing or unparsable review fails, by name", async () => {
    const held = Object.fromEntries(
      Object.keys(APPROVING_REVIEWERS).map((step) => [step, { hold: "all", text: APPROVES }]),
    );
    const script = {
      ...held,
      "workflow-taste-reviewer": { hold: "all", text: "LGTM" },
      "workflow-robustness-reviewer": { hold: "all", exit: 1 },
    };
    const { judge, agents } = await trial(reviewFix, dev(script, { concurrency: 5 }));
    const verdict = judge();
    await agents.waitForCall("", 5);
    agents.release("all");
    expect(await verdict).toMatchObject({
      passed: false,
      rounds: [],
      reason: expect.stringMatching(/taste-reviewer.*no JSON object.*robustness-reviewer/s),
    });
  });

  test.each([1, 5])(
    "at concurrency %i, each file gets one fixer, which changes that file alone",
    async (concurrency) => {
      const script = {
        "workflow-standards-reviewer": [
          reviewReply([{ text: "Bad name.", file: "src/a.js" }, { text: "No test." }]),
          APPROVES,
        ],
        "workflow-taste-reviewer": [finds("bad name", "./src/a.js"), APPROVES],
        "workflow-robustness-reviewer": [
          reviewReply([
            { text: "It leaks.", file: "src/a.js" },
            { text: "It races.", file: "src/b.js" },
          ]),
          APPROVES,
        ],
        "workflow-file-fixer": {
          sh: `grep '^- src/' "$PROMPT" | tee -a src/a.js >> src/b.js`,
          text: "Done.",
        },
        "workflow-code-fixer": { sh: "cat src/b.js > seen.txt", text: "Done." },
      };
      const { judge, agents, read } = await trial(reviewFix, dev(script, { concurrency }));
      expect(await judge()).toMatchObject({
        passed: true,
        findings: [],
        rounds: [{ failures: 4 }, { failures: 0 }],
      });
      expect(agents.calls("workflow-file-fixer")).toHaveLength(2);
      expect(read("src/a.js")).toBe("a\n- src/a.js: Bad name.\n- src/a.js: It leaks.\n");
      expect([read("src/b.js"), read("seen.txt")]).toEqual(Array(2).fill("b\n- src/b.js: It races.\n"));
    },
  );

  test.each([
    ["once", LARGE, ["workflow-dead-code-reviewer"], /fixed\.$/],
    ["once", { "src/a.js": "a\n" }, ["workflow-code-reviewer"], /lenses\.$/],
    ["no", { "src/a.js": "a\n" }, [], /without a tool/],
  ])("an installed knip runs only if approved (%s, %#)", async (choice, code, told, reason) => {
    const made = await trial(reviewFix, dev({}, { trust: false, files: { ...DOCUMENTS, ...code } }));
    const knip = "node_modules/.bin/knip";
    made.repo.write({
      ".gitignore": "node_modules\n",
      [knip]: "#!/bin/sh\necho Unused files: src/b.js; exit 1\n",
    });
    chmodSync(join(made.repo.dir, knip), 0o755);
    const { id } = await made.finish();
    await answerRun(made.home, id, { choice });
    expect(await made.verdictOf(id)).toMatchObject({ passed: true, reason: expect.stringMatching(reason) });
    expect(
      made.agents.calls().flatMap(({ prompt, step }) => (prompt.includes("Unused files") ? step : [])),
    ).toEqual(told);
  });
});
