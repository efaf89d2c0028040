import { counted } from "@whytrail/system/wording";
import type { Work } from "../../gate.ts";
import { digester } from "../../state/judged.ts";
import { locatedOf, storeJson } from "../own-files.ts";
import type { CaseBoard } from "./board.ts";
import { fixCases } from "./fixer.ts";
import { buildResults, caseFindings, roundsOf } from "./report.ts";
import { afterRound, MAX_TEST_ROUNDS } from "./rules.ts";
import { type CaseScope, type LoopEnding, RESULTS_FILE, SCOPES } from "./schema.ts";
import { withDependants } from "./waves.ts";

/** The digest that a gate's result has under `judged.code`. */
const codeNow = (work: Work, name: string): Promise<string> =>
  work.step(
    name,
    async () => (await digester(locatedOf(work), work.run.config)("test", ["code"])).code ?? "",
  );

export async function testLoop(work: Work, board: CaseBoard): Promise<LoopEnding> {
  let ending: LoopEnding = { outcome: "passed", code: "" };
  for (const scope of SCOPES) {
    if (ending.outcome === "passed" && board.cases.some((one) => one.scope === scope))
      ending = await runScope(work, board, scope);
  }
  if (board.with("passed", "failed").length === 0) ending = { ...ending, outcome: "all-skipped" };
  await storeJson(work, "results", RESULTS_FILE, buildResults(board, ending));
  return ending;
}

async function runScope(gateWork: Work, board: CaseBoard, scope: CaseScope): Promise<LoopEnding> {
  const failures: number[] = [];
  let due = board.cases.filter((one) => one.scope === scope);
  for (let round = 1; ; round++) {
    const work = gateWork.within(`${scope}-${round}`);
    const show = (doing: string): void => {
      const reason = `Round ${round} of ${MAX_TEST_ROUNDS} (${scope}): ${doing}.`;
      work.show({ reason, findings: caseFindings(board, work), rounds: roundsOf(board) });
    };
    show(`running ${counted(due.length, "case")}`);
    await board.run(work, due, { scope, round, closing: false, code: await codeNow(work, "before") });
    let code = await codeNow(work, "after");

    // A fix can break a case that no round reruns, so a pass counts only on the code as it now is.
    const unconfirmed = () => (board.open().length === 0 ? board.passedOnOtherThan(code) : []);
    if (unconfirmed().length > 0) {
      show(`confirming ${counted(unconfirmed().length, "earlier pass", "earlier passes")}`);
      await board.run(work.within("closing"), unconfirmed(), { scope, round, closing: true, code });
      code = await codeNow(work, "closed");
      if (unconfirmed().length > 0) return { outcome: "unsettled", code };
    }

    const open = board.open();
    failures.push(open.length);
    const next = afterRound(failures, work.mayFix);
    if (next !== "fix") return { outcome: next, code };
    await storeJson(work, "results", RESULTS_FILE, buildResults(board, { outcome: "running", code }));
    show(`fixing ${counted(open.length, "case")}`);
    if (!(await fixCases(work, board))) return { outcome: "failed", code };
    const affected = withDependants(
      board.cases,
      open.map(({ id }) => id),
    );
    due = affected.filter((one) => scope === "noncore" || one.scope === "core");
  }
}
