import { jsonReply } from "@whytrail/engine";
import { type CommandResult, commandForTest } from "@whytrail/workspace";
import { blocked, type Case, mark, show } from "./case.ts";
import { gatherClues } from "./clues.ts";
import { approveCommands, runOn } from "./commands.ts";
import { whyWorktreeUnfit } from "./elsewhere.ts";
import { checkEnvironment } from "./environment.ts";
import { HAS_REPRO, INVESTIGATOR, WANTS_REPRO } from "./prompts/investigator.ts";
import type { Ending } from "./record.ts";
import { type Guess, investigationReply } from "./replies.ts";
import { runReported } from "./reported.ts";
import { reproduce, showsBug } from "./reproduce.ts";
import { type Hypothesis, MAX_MISSES } from "./schema.ts";
import { failingIn } from "./suite.ts";
import { isSameTest, namedIn } from "./test-names.ts";
import type { Report } from "./triage.ts";
import { play } from "./turns.ts";
import { reproductionText, transcript } from "./wording.ts";

export interface Lead {
  hypothesis: Hypothesis;
  experiment: Guess["experiment"];
}

const SUITE_LENGTH = 3000;

/** The engine's share of the investigation, which comes before any model is asked. It may end the run. */
export async function observe(debugging: Case, report: Report): Promise<Ending | undefined> {
  const { run, input, record, workspace, commands, outputs } = debugging;
  const { testFile, testName, tracedTest } = report;
  const ofTest = (file: string) => commandForTest(workspace.root, commands, file);
  const choose = () => (testFile ? (ofTest(testFile) ?? commands.test) : tracedTest && ofTest(tracedTest));
  const repro = input.repro ?? ((testFile ?? tracedTest) && (await run.step("repro/command", choose)));
  const whyUnusable = async (name: string, result: CommandResult): Promise<string | undefined> =>
    (await whyWorktreeUnfit(debugging, name, result)) ??
    (cannotRun(result) ? lacking(debugging, result) : undefined);
  record.reproduction = { verdict: "not-run", runs: [] };
  if (repro) await reproduce(debugging, "repro", repro, input.repro ? undefined : testName);
  const { runs, verdict } = record.reproduction;
  const [tried] = runs;
  const inRepro = tried && verdict !== "flaky" && (await whyUnusable("repro", tried));
  if (inRepro) {
    record.reproduction.verdict = "not-run";
    return blocked(debugging, inRepro);
  }
  if (commands.test) {
    const known = repro === commands.test ? tried : undefined;
    record.baseline = known ?? (await runOn(debugging, "baseline", workspace.start.tree, commands.test));
    const inSuite = !known && (await whyUnusable("baseline", record.baseline));
    if (inSuite) return blocked(debugging, inSuite);
    if (!known) outputs.suite = transcript(record.baseline, SUITE_LENGTH);
  }
  const failing = [...new Set([...runs, record.baseline].flatMap(failingIn))];
  debugging.reported = testName
    ? (input.repro ? failing : runs.flatMap(failingIn)).filter((name) => isSameTest(name, testName))
    : namedIn(testFile ? "" : report.text, failing);
  await runReported(debugging, report);
  record.environment = await run.step("environment", () => checkEnvironment(debugging));
  const clues = await run.step("clues", () => gatherClues(debugging, testFile ? [testFile] : []));
  record.history = clues.history;
  debugging.briefing = clues.briefing;
  debugging.frames = clues.frames;
  show(debugging);
}

const cannotRun = ({ ending, tests }: CommandResult): boolean => ending === "not-found" && !tests;

function lacking({ commands: { setup }, input }: Case, { command, problem }: CommandResult): string {
  const advice = setup && !input.worktree ? ` \`${setup}\` installs the project's dependencies.` : "";
  return `\`${command}\` cannot run, so no fix could be verified. ${problem}${advice}`;
}

/** Asks for hypotheses: at first, and again when those are used up or a fix has failed. */
export async function hypothesise(debugging: Case, round: number): Promise<Lead[]> {
  const { input, record, workspace } = debugging;
  mark(debugging, "investigate", "running");
  const wantsRepro = !input.repro && !showsBug(record.reproduction);
  const { value } = await play(debugging, `investigate-${round}`, {
    role: INVESTIGATOR,
    step: "investigate",
    access: "read",
    reply: jsonReply(investigationReply),
    tree: workspace.start.tree,
    task: wantsRepro ? WANTS_REPRO : HAS_REPRO,
  });
  const leads = value.hypotheses.slice(0, MAX_MISSES).map(({ experiment, ...guess }): Lead => {
    const hypothesis: Hypothesis = { id: `H${record.hypotheses.length + 1}`, ...guess, state: "open" };
    record.hypotheses.push(hypothesis);
    return { hypothesis, experiment };
  });
  show(debugging);
  const command = wantsRepro && value.repro?.trim();
  if (
    command &&
    (await approveCommands(debugging, [{ command, purpose: "reproduce the bug", from: "model" }])).ok
  )
    await reproduce(debugging, `repro-${round}`, command);
  mark(
    debugging,
    "investigate",
    "done",
    `${reproductionText(record.reproduction)} Hypotheses: ${record.hypotheses.length}.`,
  );
  return leads;
}
