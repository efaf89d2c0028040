import { jsonReply } from "@whytrail/engine";
import { type CommandResult, commandForTest } from "@whytrail/workspace";
import { approveCommands, runOnTree } from "../commands.ts";
import { type DebugContext, endAsBlocked, markPhase, showProgress } from "../context.ts";
import { HAS_REPRO, INVESTIGATOR, WANTS_REPRO } from "../prompts/investigator.ts";
import { investigationReply, type ProposedHypothesis } from "../prompts/replies.ts";
import type { DebugEnding } from "../record/lifecycle.ts";
import { type Hypothesis, MAX_FAILED_HYPOTHESES } from "../record/schema.ts";
import type { BugReport } from "../report/read-report.ts";
import { runReportedTests } from "../report/reported-tests.ts";
import { failingTests } from "../suite/compare-runs.ts";
import { isSameTest, testsNamedIn } from "../suite/test-names.ts";
import { commandTranscript, reproductionText } from "../text/sentences.ts";
import { takeRequiredTurn } from "../turns.ts";
import { gatherClues } from "./clues.ts";
import { whyWorktreeDiffers } from "./compare-folders.ts";
import { checkEnvironment } from "./environment.ts";
import { reproduce, showsBug } from "./reproduce.ts";

export interface HypothesisToTest {
  hypothesis: Hypothesis;
  experiment: ProposedHypothesis["experiment"];
}

const SUITE_LENGTH = 3000;

/** Reproduces the bug, runs the suite and reads the history, before any model is asked. Returns an ending if the run cannot go on. */
export async function gatherFacts(
  debugging: DebugContext,
  report: BugReport,
): Promise<DebugEnding | undefined> {
  const { run, input, record, workspace, commands, outputs } = debugging;
  const { testFile, testName, tracedTest } = report;
  const ofTest = (file: string) => commandForTest(workspace.root, commands, file);
  const choose = () => (testFile ? (ofTest(testFile) ?? commands.test) : tracedTest && ofTest(tracedTest));
  const repro = input.repro ?? ((testFile ?? tracedTest) && (await run.step("repro/command", choose)));
  const whyUnusable = async (name: string, result: CommandResult): Promise<string | undefined> =>
    (await whyWorktreeDiffers(debugging, name, result)) ??
    (cannotRun(result) ? cannotRunMessage(debugging, result) : undefined);
  record.reproduction = { verdict: "not-run", runs: [] };
  if (repro) await reproduce(debugging, "repro", repro, input.repro ? undefined : testName);
  const { runs, verdict } = record.reproduction;
  const [tried] = runs;
  const inRepro = tried && verdict !== "flaky" && (await whyUnusable("repro", tried));
  if (inRepro) {
    record.reproduction.verdict = "not-run";
    return endAsBlocked(debugging, inRepro);
  }
  if (commands.test) {
    const known = repro === commands.test ? tried : undefined;
    record.baseline = known ?? (await runOnTree(debugging, "baseline", workspace.start.tree, commands.test));
    const inSuite = !known && (await whyUnusable("baseline", record.baseline));
    if (inSuite) return endAsBlocked(debugging, inSuite);
    if (!known) outputs.suite = commandTranscript(record.baseline, SUITE_LENGTH);
  }
  const failing = [...new Set([...runs, record.baseline].flatMap(failingTests))];
  debugging.reported = testName
    ? (input.repro ? failing : runs.flatMap(failingTests)).filter((name) => isSameTest(name, testName))
    : testsNamedIn(testFile ? "" : report.text, failing);
  await runReportedTests(debugging, report);
  record.environment = await run.step("environment", () => checkEnvironment(debugging));
  const clues = await run.step("clues", () => gatherClues(debugging, testFile ? [testFile] : []));
  record.history = clues.history;
  debugging.briefing = clues.briefing;
  debugging.frames = clues.frames;
  showProgress(debugging);
}

const cannotRun = ({ ending, tests }: CommandResult): boolean => ending === "not-found" && !tests;

function cannotRunMessage(
  { commands: { setup }, input }: DebugContext,
  { command, problem }: CommandResult,
): string {
  const advice = setup && !input.worktree ? ` \`${setup}\` installs the project's dependencies.` : "";
  return `\`${command}\` cannot run, so no fix could be verified. ${problem}${advice}`;
}

/** Asks for hypotheses: at first, and again when those are used up or a fix has failed. */
export async function askForHypotheses(debugging: DebugContext, round: number): Promise<HypothesisToTest[]> {
  const { input, record, workspace } = debugging;
  markPhase(debugging, "investigate", "running");
  const wantsRepro = !input.repro && !showsBug(record.reproduction);
  const { value } = await takeRequiredTurn(debugging, `investigate-${round}`, {
    role: INVESTIGATOR,
    step: "investigate",
    access: "read",
    reply: jsonReply(investigationReply),
    tree: workspace.start.tree,
    task: wantsRepro ? WANTS_REPRO : HAS_REPRO,
  });
  const untested = value.hypotheses
    .slice(0, MAX_FAILED_HYPOTHESES)
    .map(({ experiment, ...guess }): HypothesisToTest => {
      const hypothesis: Hypothesis = { id: `H${record.hypotheses.length + 1}`, ...guess, state: "open" };
      record.hypotheses.push(hypothesis);
      return { hypothesis, experiment };
    });
  showProgress(debugging);
  const command = wantsRepro && value.repro?.trim();
  if (
    command &&
    (await approveCommands(debugging, [{ command, purpose: "reproduce the bug", from: "model" }])).ok
  )
    await reproduce(debugging, `repro-${round}`, command);
  markPhase(
    debugging,
    "investigate",
    "done",
    `${reproductionText(record.reproduction)} Hypotheses: ${record.hypotheses.length}.`,
  );
  return untested;
}
