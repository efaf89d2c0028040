import { readFileSync } from "node:fs";
import { resumeRun } from "@whytrail/engine";
import { decodeText } from "@whytrail/system";
import { logLines, rewind } from "@whytrail/testing/runs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FOLDER, trial } from "../fixtures/trial.ts";
import { MAX_CASES, readCases } from "./cases.ts";
import { testFix } from "./gate.ts";
import { afterRound } from "./rules.ts";
import { testResultsSchema } from "./schema.ts";
import { inWaves, withDependants } from "./waves.ts";

/** It counts its executions outside the checkout, and fails while `broken/<id>` exists. */
const aCase = (id: string, more = {}) => ({
  id,
  title: `Checks ${id}`,
  command: `echo ${id} >> "$HOME/ran"; [ ! -e broken/${id} ]`,
  scope: "core" as const,
  depends_on: [] as string[],
  ...more,
});
const problemsOf = (cases: unknown) =>
  readCases(JSON.stringify(cases))
    .problems.map(({ text }) => text)
    .join("\n");

describe("reading cases", () => {
  test("takes the file as people type it", () => {
    const typed = `\uFEFF{"Test Cases": [ // the first\r\n{"ID": 1, "title": " a ", "command": "x", "scope": "Core", "depends_on": null},
      {"id": "2", "title": "b", "command": "y", "scope": "non-core", "dependsOn": 1, "note": "n"},]}`;
    expect(readCases(decodeText(Buffer.from(typed), "test-cases.json"))).toEqual({
      problems: [],
      cases: [
        { id: "1", title: "a", command: "x", scope: "core", depends_on: [] },
        { id: "2", title: "b", command: "y", scope: "noncore", depends_on: ["1"] },
      ],
    });
  });

  test.each([
    [[], "There are no test cases"],
    [{ tests: 1 }, 'It must hold {"cases"'],
    [{ version: 2, cases: [aCase("a")] }, "Its version is not 1"],
    [[aCase("a"), aCase("a")], 'More than one case has the id "a"'],
    [[aCase("a", { dependencies: ["z"] })], '"a" depends on "z", which is no case'],
    [[aCase("a", { command: " " })], 'Case 1 ("a") needs "command"'],
    [[null], 'Case 1 needs "id"'],
    [[aCase("a", { depends_on: ["a"] })], 'cycle: "a" → "a".'],
    [
      ["a:b", "b:c", "c:b"].map((one) => aCase(one.charAt(0), { depends_on: [one.charAt(2)] })),
      'cycle: "b" → "c" → "b".',
    ],
    [
      [aCase("a", { depends_on: ["b"] }), aCase("b", { scope: "noncore" })],
      'Core case "a" depends on noncore case "b"',
    ],
  ])("refuses %#", (cases, problem) => expect(problemsOf(cases)).toContain(problem));

  test("names the line of broken JSON, and its limits", () => {
    expect(readCases('[\n{"id": "a"\n"title": 1}]').problems[0]?.text).toContain("line 3");
    expect(readCases("[".repeat(100_000)).problems[0]?.text).toContain("nested too deeply");
    const many = Array.from({ length: MAX_CASES + 1 }, (_, at) => aCase(`c${at}`));
    expect(problemsOf(many)).toContain(`the limit is ${MAX_CASES}`);
    expect(problemsOf(many.slice(1))).toBe("");
  });

  test("any graph is either refused for a real cycle, or put in waves after its dependencies", () => {
    const graphs = fc.array(fc.uniqueArray(fc.nat(5), { maxLength: 1 }), { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(graphs, (graph) => {
        const given = graph.map((links, at) => aCase(`${at}`, { depends_on: links.map(String) }));
        const { cases, problems } = readCases(JSON.stringify(given));
        const cycle = problems[0]?.text.match(/\d/g)?.map(Number) ?? [];
        for (const [at, id] of cycle.slice(1).entries()) expect(graph[cycle[at] ?? 0]).toContain(id);
        const waves = inWaves(cases);
        const waveOf = (id: string) => waves.findIndex((wave) => wave.some((one) => one.id === id));
        expect(waves.flat()).toHaveLength(cycle.length > 0 ? 0 : 6);
        for (const { id, depends_on } of cases)
          for (const other of depends_on) expect(waveOf(other)).toBeLessThan(waveOf(id));
      }),
      { seed: 7 },
    );
  });

  test("dependants are found at any distance, in any order", () => {
    const cases = [
      aCase("c", { depends_on: ["b"] }),
      aCase("b", { depends_on: ["a"] }),
      aCase("a"),
      aCase("d"),
    ];
    expect(withDependants(cases, ["a"]).map(({ id }) => id)).toEqual(["c", "b", "a"]);
  });
});

test.each([
  [[0], "passed"],
  [[5, 5, 5], "fix"],
  [[5, 5, 5, 5], "stagnated"],
  [[5, 5, 5, 4], "fix"],
  [[5, 5, 5, 0], "passed"],
  [[5, 6, 5, 6], "stagnated"],
  [[5, 4, 4, 4], "fix"],
  [[5, 4, 4, 4, 4], "stagnated"],
  [[10, 9, 8, 7, 6, 5, 4, 3, 2], "fix"],
  [[10, 9, 8, 7, 6, 5, 4, 3, 2, 1], "max-rounds"],
  [[10, 9, 8, 7, 6, 5, 4, 3, 2, 0], "passed"],
])("after rounds with %j failures: %s", (failures, next) => expect(afterRound(failures, true)).toBe(next));

test("opens results of version 1", () => {
  const text = readFileSync(new URL("../fixtures/test-results-v1.json", import.meta.url), "utf8");
  expect(testResultsSchema.parse(JSON.parse(text))).toEqual(JSON.parse(text));
});

describe("the loop", () => {
  async function loop(cases: unknown[], broken: string[], fixes: string[] = [], more = {}, files = {}) {
    const made = await trial(testFix, {
      phase: "test",
      files: {
        [`${FOLDER}/test-cases.json`]: JSON.stringify(cases),
        ...Object.fromEntries(broken.map((id) => [`broken/${id}`, id])),
        ...files,
      },
      script: { "workflow-test-fixer": [...fixes, ":"].map((sh) => ({ sh, text: "All tests pass now." })) },
      ...more,
    });
    const id = await made.start();
    const verdict = await made.verdictOf(id);
    return {
      ...made,
      id,
      verdict,
      rounds: verdict.rounds?.map(
        ({ scope, round, executed, failures }) => `${scope} ${round}: ${executed} run, ${failures} open`,
      ),
      ran: () => made.read("ran", made.repo.sandbox.env.HOME).split("\n").slice(0, -1),
      results: () => testResultsSchema.parse(JSON.parse(made.read(`${FOLDER}/test-results.json`))),
    };
  }

  test("of 200 cases only the fixed ones and their dependants rerun, and a fixer that cheats stagnates", async () => {
    const core = Array.from({ length: 198 }, (_, at) =>
      aCase(`c${at}`, { depends_on: at % 4 ? [`c${at - 1}`] : [] }),
    );
    const cases = [
      ...core,
      aCase("hard", { command: "sh test/a.test.sh" }),
      aCase("later", { scope: "noncore" }),
    ];
    const fixes = ["rm broken/c41", `echo '[]' > ${FOLDER}/test-cases.json`, "echo true > test/a.test.sh"];
    const files = { "test/a.test.sh": 'echo hard >> "$HOME/ran"\n[ -e made ]\n' };
    const { verdict, rounds, ran, results, read } = await loop(cases, ["c41"], fixes, {}, files);
    expect(rounds?.slice(0, 3)).toEqual([
      "core 1: 197 run, 4 open",
      "core 2: 4 run, 1 open",
      "core 3: 1 run, 1 open",
    ]);
    expect([new Set(ran().slice(0, 197)).size, ran().length]).toEqual([197, 204]);
    expect(
      ran()
        .slice(197)
        .filter((id) => id !== "hard"),
    ).toEqual(["c41", "c42", "c43"]);

    expect(verdict).toMatchObject({ passed: false, reason: expect.stringContaining("stagnated") });
    const { code, cases: stored, rounds: kept } = results();
    expect(kept).toMatchObject([
      { failed: ["c41", "hard"], blocked: ["c42", "c43"], fix: { changed: ["broken/c41"] } },
      { fix: { problem: expect.stringContaining("may not change") } },
      { fix: { problem: expect.stringContaining("weakens the checks") } },
      { fix: { problem: "It changed nothing." } },
      { failed: ["hard"] },
    ]);
    expect(stored.filter((one) => one.code === code).map(({ id }) => id)).toEqual([
      "c41",
      "c42",
      "c43",
      "hard",
    ]);
    expect(stored.at(-1)?.status).toBe("not-run");
    expect(read(`${FOLDER}/test-cases.json`)).toBe(JSON.stringify(cases));
  });

  test("a noncore fix that breaks a core case is caught, and a resumed run repeats nothing", async () => {
    const cases = [aCase("extra", { scope: "noncore" }), aCase("main")];
    const made = await loop(cases, ["extra"], ["mv broken/extra broken/main", "rm broken/main"]);
    expect(made.ran()).toEqual(["main", "extra", "extra", "main", "main", "extra"]);
    expect(made.rounds?.slice(2)).toEqual([
      "noncore 2: 1 run, 0 open",
      "closing 2: 1 run, 1 open",
      "noncore 3: 1 run, 0 open",
      "closing 3: 1 run, 0 open",
    ]);
    expect(made.verdict).toMatchObject({
      passed: true,
      reason: expect.stringContaining("2 of 2 cases passed"),
    });
    for (const { code } of made.results().cases) expect(code).toBe(made.results().code);
    rewind(made.home, made.id, `${logLines(made.home, made.id).slice(0, -3).join("\n")}\n`);
    await resumeRun(made.home, made.id);
    expect(await made.verdictOf(made.id)).toEqual(made.verdict);
    expect([made.ran().length, made.agents.calls().length]).toEqual([6, 2]);
  });

  test("without fixers it runs once, and stores little, no secret and no path of the machine", async () => {
    const command = `seq 5000; echo "at file://$PWD/a.js $HOME/b"; echo ghp_$(echo 16C7e42F292c6912E7710c838347Ae178B4a); exit 3`;
    const made = await loop([aCase("a", { command })], [], [], { mayFix: false });
    expect([made.rounds, made.agents.calls()]).toEqual([["core 1: 1 run, 1 open"], []]);
    const output = made.results().cases[0]?.output ?? "";
    expect(output).toMatch(/at \.\/a\.js ~\/b\n\[REDACTED\]$/);
    expect(output.length).toBeLessThan(2100);
  });

  const skips = { command: "echo '=== 2 skipped in 0.01s ==='" };
  test.each([
    ["no cases", [], false, "There are no test cases"],
    ["a cycle", [aCase("a", { depends_on: ["a"] })], false, 'cycle: "a" → "a"'],
    ["no test found", [aCase("a", { command: "echo 'no tests ran in 0.01s'" })], false, "No case ran a test"],
    ["all skipped", [aCase("a", { ...skips, scope: "noncore" })], false, "No case ran a test"],
    ["a skipped core case", [aCase("a"), aCase("b", skips)], false, "1 of 2 cases did not pass: b"],
    [
      "a skipped noncore case",
      [aCase("a"), aCase("b", { ...skips, scope: "noncore" })],
      true,
      "1 of 2 cases passed on the final code. 1 noncore case ran no test",
    ],
    ["a masked failure", [aCase("a", { command: "echo '1 failed in 0.01s'" })], false, "did not pass: a"],
    ["tests that keep changing the code", [aCase("a", { command: "echo x >> report" })], false, ".gitignore"],
  ])("with %s", async (_, cases, passed, reason) => {
    const { verdict } = await loop(cases, [], [], { mayFix: false });
    expect(verdict).toMatchObject({ passed, reason: expect.stringContaining(reason) });
  });
});
