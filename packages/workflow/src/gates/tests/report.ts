import { printable } from "@whytrail/system";
import { counted, excerpt, oneLine } from "@whytrail/system/wording";
import type { GateVerdict, Work } from "../../gate.ts";
import { type GateFinding, type GateRound, WORKFLOW_FORMAT } from "../../schema.ts";
import { withoutMachinePaths } from "../local-paths.ts";
import type { CaseBoard } from "./board.ts";
import { MAX_TEST_ROUNDS, STAGNANT_ROUNDS } from "./rules.ts";
import { CASES_FILE, type CaseResults, type LoopEnding, RESULTS_FILE, type TestRound } from "./schema.ts";

const MAX_OUTPUTS = 20;
const OUTPUT_CHARACTERS = 2000;
const MAX_FINDINGS = 50;

/** Whole lines, since a cut could leave half of a path of this machine, which would then not be recognised. */
function endOf(output: string): string {
  if (output.length <= OUTPUT_CHARACTERS) return output;
  return `…${output.slice(-OUTPUT_CHARACTERS).replace(/^.*/, "")}`;
}

export function buildResults(board: CaseBoard, ending: LoopEnding): CaseResults {
  const withOutput = new Set(board.with("failed", "skipped").slice(0, MAX_OUTPUTS));
  const cases = board.cases.map((one) => {
    const { output, ...state } = board.of(one.id);
    const shown = output && withOutput.has(one) ? { output: endOf(output) } : {};
    return { id: one.id, title: oneLine(printable(one.title), 200), scope: one.scope, ...state, ...shown };
  });
  return { version: WORKFLOW_FORMAT, ...ending, cases, rounds: board.rounds };
}

const executedIn = ({ passed, failed, skipped }: TestRound): number =>
  passed.length + failed.length + skipped.length;

export const roundsOf = ({ rounds }: CaseBoard): GateRound[] =>
  rounds.map((one) => ({
    round: one.round,
    scope: one.closing ? "closing" : one.scope,
    failures: one.failures,
    executed: executedIn(one),
  }));

export function caseFindings(board: CaseBoard, { run }: Work): GateFinding[] {
  const open = new Set(board.open());
  const listed = [...new Set([...board.with("failed"), ...open, ...board.with("skipped")])];
  return listed.slice(0, MAX_FINDINGS).map((one) => {
    const { status, reason } = board.of(one.id);
    const text = `Case "${one.id}" (${oneLine(printable(one.title), 200)}) ${status === "failed" ? status : `is ${status}`}. ${reason} Its command: ${one.command}`;
    return {
      severity: open.has(one) ? "must-fix" : "suggestion",
      text: excerpt(withoutMachinePaths(text, run), 1000),
      by: ["test-fix"],
    };
  });
}

function passText(board: CaseBoard): string {
  const skipped = board.with("skipped").length;
  const confirmed = board.rounds
    .filter(({ closing }) => closing)
    .reduce((sum, one) => sum + executedIn(one), 0);
  return [
    `${board.with("passed").length} of ${counted(board.cases.length, "case")} passed on the final code.`,
    skipped > 0 && `${counted(skipped, "noncore case")} ran no test.`,
    confirmed > 0 && `Confirming passes from before a change took ${counted(confirmed, "more run")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function failText(board: CaseBoard, outcome: LoopEnding["outcome"]): string {
  if (outcome === "all-skipped")
    return `No case ran a test: all were skipped, or found none. Write or enable the tests, or correct the commands in ${CASES_FILE}.`;
  if (outcome === "unsettled")
    return "The code kept changing while the cases ran, so they did not pass on the code as it is. If the tests write files, add those to .gitignore. Then run the gate again.";
  const open = board.open();
  const ids = open
    .slice(0, 5)
    .map(({ id }) => id)
    .join(", ");
  const waiting = board.with("not-run").length;
  const problem = board.rounds.findLast(({ fix }) => fix)?.fix?.problem;
  return [
    outcome === "stagnated" && `The loop stagnated: ${STAGNANT_ROUNDS} rounds brought no fewer failures.`,
    outcome === "max-rounds" && `The limit of ${MAX_TEST_ROUNDS} rounds is reached.`,
    `${open.length} of ${counted(board.cases.length, "case")} did not pass: ${ids}${open.length > 5 ? ", …" : "."}`,
    waiting > 0 && `${counted(waiting, "noncore case")} did not start.`,
    `Fix what ${RESULTS_FILE} shows, then run the gate again.`,
    problem && `About the last fix: ${problem}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function casesVerdict(board: CaseBoard, { outcome }: LoopEnding, work: Work): GateVerdict {
  const passed = outcome === "passed";
  const reason = passed ? passText(board) : failText(board, outcome);
  return { passed, reason, findings: caseFindings(board, work), rounds: roundsOf(board) };
}
