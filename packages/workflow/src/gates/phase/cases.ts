import { parseAs } from "@whytrail/engine";
import { counted } from "@whytrail/system/wording";
import type { Work } from "../../gate.ts";
import { judgedNow } from "../../state/judged.ts";
import { locatedOf } from "../own-files.ts";
import { CaseBoard } from "../tests/board.ts";
import { readCases } from "../tests/cases.ts";
import { CASES_FILE, RESULTS_FILE, type TestCase, testResultsSchema } from "../tests/schema.ts";
import { type CheckOutcome, checkFailed, checkPassed, combineOutcomes } from "./outcome.ts";

const BY = "cases";

/** Anyone can write a results file, so a pass in it is only a claim, and the cases are run once more. */
export async function checkCases(work: Work): Promise<CheckOutcome> {
  const { cases, problems } = readCases((await work.read("cases", CASES_FILE)) ?? "");
  if (problems.length > 0)
    return combineOutcomes(problems.map(({ text }) => checkFailed(BY, text, `${work.folder}/${CASES_FILE}`)));
  const { code = "" } = await work.step("code", () => judgedNow(locatedOf(work), "test", "test-fix"));
  const problem = whyResultsUnfit(await work.read("results", RESULTS_FILE), cases, code);
  if (problem) {
    const remedy = "`whytrail workflow gate` runs the cases, with test-fix in the chain.";
    return checkFailed(BY, `${problem} ${remedy}`, `${work.folder}/${RESULTS_FILE}`);
  }
  const approval = await work.approve(
    cases.map(({ id, command }) => ({ command, purpose: `test case ${id}` })),
  );
  if (!approval.ok) return checkFailed(BY, `The results could not be confirmed. ${approval.reason}`);
  work.show({ reason: "Confirming the results of the cases." });
  const board = new CaseBoard(cases);
  await board.run(work, cases, { scope: "core", round: 1, closing: true, code });
  return confirmed(board);
}

export function whyResultsUnfit(
  text: string | undefined,
  cases: readonly TestCase[],
  code: string,
): string | undefined {
  if (text === undefined) return "There are no results.";
  const results = parseAs(testResultsSchema, text);
  if (!results) return "These are not results that whytrail wrote.";
  const byId = new Map(results.cases.map((one) => [one.id, one]));
  if (results.cases.length !== cases.length || cases.some(({ id, scope }) => byId.get(id)?.scope !== scope))
    return `The results are of other cases than those in ${CASES_FILE}.`;
  if (results.cases.every(({ status }) => status === "skipped")) return "Every case was skipped.";
  const open = results.cases.filter(
    ({ status, scope }) => status !== "passed" && !(status === "skipped" && scope === "noncore"),
  );
  const listed = open.slice(0, 10).map(({ id, status }) => `${id} (${status})`);
  if (open.length > 0) return `Not every case passed: ${listed.join(", ")}.`;
  if (results.outcome !== "passed") return `The test loop ended as "${results.outcome}".`;
  const isOld =
    results.code !== code || results.cases.some((one) => one.status === "passed" && one.code !== code);
  return isOld ? "The code has changed since the cases ran." : undefined;
}

function confirmed(board: CaseBoard): CheckOutcome {
  const faults = board.open().map(({ id }) => {
    const { reason = "" } = board.of(id);
    return checkFailed(
      BY,
      `Case "${id}" did not pass when run again, whatever ${RESULTS_FILE} says. ${reason}`,
    );
  });
  if (faults.length > 0) return combineOutcomes(faults);
  const [passed, skipped] = [board.with("passed"), board.with("skipped").map(({ id }) => id)];
  if (passed.length === 0)
    return checkFailed(BY, "Every case was skipped when run again. At least one must pass.");
  const rest = skipped.length > 0 ? ` Skipped: ${skipped.join(", ")}.` : "";
  return checkPassed(
    `${passed.length} of ${counted(board.cases.length, "case")} passed when run again on this code.${rest}`,
  );
}
