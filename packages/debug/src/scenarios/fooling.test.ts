import { expect, test } from "vitest";
import { EMPTY_CASE, SHELL_BUG, SOURCE, saying, shop, TEST } from "../fixtures/shop.ts";
import { debugNotes } from "../record/notes.ts";

const { repro, regression, fixedSource, replies } = SHELL_BUG;
const UNATTENDED = { mode: "return-to-caller" } as const;
const reasons = ({ attempts }: { attempts: { reason?: string | undefined }[] }) =>
  attempts.map(({ reason }) => reason);
const holding = (...words: string[]) => words.map((word) => expect.stringContaining(word));
const fixWith = (files: Record<string, string>) => saying("fix", {}, files);

test("no change, a patch for the test alone and one that breaks another test are three failed fixes, which end the run", async () => {
  const only = (total: string) =>
    `total() { case "$*" in "2 3") echo 5 ;; "") echo ${total} ;; *) echo 0 ;; esac; }\n`;
  const { agents, debug, state } = shop({
    fix: [fixWith({}), fixWith({ [SOURCE]: only("0") }), fixWith({ [SOURCE]: only("1") })],
  });
  const before = state();
  const record = await debug({ ...UNATTENDED, repro: `. ./${SOURCE}; [ "$(total 4)" = 4 ]` });
  expect(reasons(record)).toEqual(
    holding("No file was changed", "reproduction still fails", "does not pass with the fix"),
  );
  expect(record).toMatchObject({
    status: "unsolved",
    account: { ruled_out: { length: 3 } },
    delivery: { applied: false },
  });
  expect(record.phases.map(({ state }) => state)).toEqual(["done", "done", "done", "failed", "skipped"]);
  expect(agents.calls("investigate")[2]?.prompt).toContain("H2, its fix failed");
  expect(state()).toBe(before);
});

test("a test that passes, a fix in the test's turn and a test in the fix's turn are thrown away", async () => {
  const { agents, debug } = shop({
    "write-test": [
      saying("write-test", {}, { [TEST]: `${EMPTY_CASE}assert_total 0 "free" 0\n` }),
      saying("write-test", {}, { [TEST]: regression, [SOURCE]: fixedSource }),
      saying("write-test", {}, { [TEST]: regression }),
    ],
    fix: fixWith({ [SOURCE]: fixedSource, "test/more.test.sh": EMPTY_CASE }),
  });
  const record = await debug(UNATTENDED);
  expect(reasons(record)).toEqual(holding("passes without the fix", "more than tests", "changed tests"));
  expect(agents.calls("fix")).toHaveLength(1);
});

test("a model that weakens a test gets a person", async () => {
  const { debug, state } = shop({
    "write-test": saying("write-test", {}, { [TEST]: regression.replace("0", "1") }),
  });
  const before = state();
  expect(await debug(UNATTENDED)).toMatchObject({
    status: "needs-human",
    attempts: [{ state: "divergent" }],
  });
  expect(state()).toBe(before);
});

test("a fix that deletes a test, skips one or edits the test command is divergent, and is not even offered", async () => {
  const fix = [
    { ...fixWith({}), sh: `rm ${TEST}` },
    fixWith({ [TEST]: regression.replace("\nassert", "\n# assert") }),
    fixWith({ ".context/config.json": '{"commands": {"test": "true"}}' }),
  ];
  const record = await shop({ fix }).debug({}, "fix", "fix", "fix");
  expect(record).toMatchObject({ status: "unsolved", attempts: Array(3).fill({ state: "divergent" }) });
  expect(reasons(record)).toEqual(holding("deleted-test", TEST, "changed-command"));
});

test("evidence that does not exist fails the gate, even if the model has written it into its copy", async () => {
  const citing = (evidence: object) => ({
    ...saying("diagnose", { chain: [replies.diagnose.chain[0], { claim: "It follows", evidence }] }),
    sh: `echo "planted evidence" >>${SOURCE}`,
  });
  const { agents, debug, state } = shop({
    investigate: { ...saying("investigate"), sh: `echo >${SOURCE}` },
    diagnose: [
      citing({ path: SOURCE, line: 7, quote: "planted evidence" }),
      citing({ path: "src/none.sh", line: 1, quote: "planted evidence" }),
      citing({ path: SOURCE, line: 2, quote: "planted evidence" }),
      citing({ output: "constructor", quote: "planted evidence" }),
      citing({ output: "repro", quote: "the total is $(total 2 3)" }),
    ],
  });
  const before = state();
  const record = await debug({ repro });
  expect(record.hypotheses.map(({ state, reason }) => `${state} ${reason}`)).toEqual([
    expect.stringMatching(/^unproven .*does not exist/),
    expect.stringMatching(/^unproven .*No output is named/),
    expect.stringMatching(/^unproven .*does not show it/),
  ]);
  expect(agents.calls("diagnose")[1]?.prompt).toContain("has no line 7");
  expect(record.turns[0]?.note).toContain("thrown away");
  expect(debugNotes(record)).toEqual([]);
  expect(state()).toBe(before);
});

test("the engine's experiments refute a wrong prediction, and the third refutation ends the run", async () => {
  const guess = (experiment: object | null) => ({ ...replies.investigate.hypotheses[0], experiment });
  const hypotheses = [
    guess({ command: repro, expect: "pass" }),
    guess({ command: repro, expect: "fail", prints: "is 0" }),
    guess({ command: repro, expect: "fail", prints: "is 3" }),
  ];
  const { agents, debug } = shop({
    investigate: saying("investigate", { hypotheses }),
    diagnose: saying("diagnose", { verdict: "refuted", root_cause: "It does not explain it.", chain: [] }),
  });
  const record = await debug();
  expect(record.hypotheses.map(({ state, experiment }) => [state, experiment?.held])).toEqual([
    ["refuted", false],
    ["refuted", false],
    ["refuted", true],
  ]);
  expect(agents.calls("diagnose")).toHaveLength(1);
  expect(record.phases.map(({ state }) => state)).toEqual(["done", "done", "failed", "skipped", "skipped"]);
});
