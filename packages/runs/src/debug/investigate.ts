import { type CommandResult, commandForTest } from "../project/index.ts";
import { jsonReply } from "../prompt/reply.ts";
import { blocked, type Case, mark, show } from "./case.ts";
import { gatherClues } from "./clues.ts";
import { refusal, runOn } from "./commands.ts";
import { checkEnvironment } from "./environment.ts";
import { HAS_REPRO, INVESTIGATOR, WANTS_REPRO } from "./prompts/investigator.ts";
import type { Ending } from "./record.ts";
import { type Guess, investigationReply } from "./replies.ts";
import { reproduce, showsBug } from "./reproduce.ts";
import { type Hypothesis, MAX_MISSES } from "./schema.ts";
import { play } from "./turns.ts";
import { reproductionText, transcript } from "./wording.ts";

export interface Lead {
  hypothesis: Hypothesis;
  experiment: Guess["experiment"];
}

/** The engine's share of the investigation, which comes before any model is asked. It may end the run. */
export async function observe(debugging: Case, testFile: string | undefined): Promise<Ending | undefined> {
  const { run, input, record, workspace, commands, outputs } = debugging;
  const ofTest = (file: string) => commandForTest(workspace.root, commands, file) ?? commands.test;
  const repro = input.repro ?? (testFile && (await run.step("repro/command", () => ofTest(testFile))));
  record.reproduction = { verdict: "not-run", runs: [] };
  if (repro) await reproduce(debugging, "repro", repro);
  const [tried] = record.reproduction.runs;
  if (tried && cannotRun(tried)) return blocked(debugging, lacking(debugging, tried));
  if (commands.test) {
    const known = repro === commands.test ? tried : undefined;
    record.baseline = known ?? (await runOn(debugging, "baseline", workspace.start.tree, commands.test));
    if (cannotRun(record.baseline)) return blocked(debugging, lacking(debugging, record.baseline));
    if (!known) outputs.suite = transcript(record.baseline);
  }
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
  if (command && !(await refusal(debugging, [{ command, purpose: "reproduce the bug", from: "model" }])))
    await reproduce(debugging, `repro-${round}`, command);
  mark(
    debugging,
    "investigate",
    "done",
    `${reproductionText(record.reproduction)} Hypotheses: ${record.hypotheses.length}.`,
  );
  return leads;
}
