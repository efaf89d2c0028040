import { resolve } from "node:path";
import {
  chooseTurnAgent,
  loadRole,
  loadRunConfig,
  type Run,
  type RunKind,
  readRun,
  requireAgents,
} from "@whytrail/engine";
import { UserError } from "@whytrail/system";
import {
  cleanUpWorkspace,
  closeWorkspace,
  discardWorkspace,
  FilesInTheWay,
  openWorkspace,
  trimOutput,
  whyRefused,
} from "@whytrail/workspace";
import { approveProjectCommands, findCommands, runSetupCommand } from "./commands.ts";
import { type DebugContext, type DebugRun, endAsBlocked, markPhase } from "./context.ts";
import { type DebugInput, debugInputSchema } from "./input.ts";
import { readCheckoutState, readScope } from "./investigate/checkout-state.ts";
import { gatherFacts } from "./investigate/investigate.ts";
import { readTrajectory } from "./judge-results/trajectory-file.ts";
import { DIAGNOSTICIAN } from "./prompts/diagnostician.ts";
import { FIX_REVIEWER } from "./prompts/fix-reviewer.ts";
import { FIXER } from "./prompts/fixer.ts";
import { INVESTIGATOR } from "./prompts/investigator.ts";
import { SIMPLIFIER } from "./prompts/simplifier.ts";
import { TEST_WRITER } from "./prompts/test-writer.ts";
import { type DebugEnding, finishRecord, initialRecord } from "./record/lifecycle.ts";
import { debugNotes } from "./record/notes.ts";
import { type DebugRecord, debugRecordSchema } from "./record/schema.ts";
import { readReport } from "./report/read-report.ts";
import { reportHeadline, withoutLocalPaths } from "./report/symptom.ts";
import { solve } from "./solve.ts";
import { renderDebug } from "./text/render.ts";
import { earlierCommits } from "./text/sentences.ts";

const ROLES = [INVESTIGATOR, DIAGNOSTICIAN, TEST_WRITER, FIXER, SIMPLIFIER, FIX_REVIEWER];
const REPORT_LENGTH = 24_000;
/** Fields that are stored without redaction, since code reads their values back. So are `NAME_FIELDS`. */
const ENUM_FIELDS = [
  "mode",
  "status",
  "phase",
  "state",
  "kind",
  "input_kind",
  "verdict",
  "suite_verdict",
  "ending",
  "gate",
  "confidence",
  "severity",
  "step",
  "stopped_by",
];
const NAME_FIELDS = [
  "agent",
  "id",
  "hypothesis",
  "debate",
  "trajectory",
  "worktree",
  "head",
  "commit",
  "sha",
  "dirty_files",
  "files",
  "testFile",
  "base",
];

export const debug: RunKind<DebugInput, DebugRecord> = {
  name: "debug",
  input: debugInputSchema,
  result: debugRecordSchema,
  budget: { minutes: 120 },
  verbatim: [...ENUM_FIELDS, ...NAME_FIELDS],
  title: ({ problem }) => reportHeadline(problem),
  check(home, { agent, repro, trajectory, worktree, mode }) {
    requireAgents(home, [agent]);
    const { config, roster, redactor } = loadRunConfig(home);
    for (const role of ROLES) loadRole({ repo: home.repo, config }, role);
    if (mode !== "interactive") chooseTurnAgent(roster, agent, "write");
    if (trajectory) readTrajectory(resolve(home.cwd, trajectory));
    if (worktree && !home.repo) throw new UserError("A worktree needs a git repository. Run it without one.");
    const refusal = repro && whyRefused(repro, redactor);
    if (refusal) throw new UserError(refusal);
  },
  execute,
  cleanUp: cleanUpWorkspace,
  notes: debugNotes,
  render: renderDebug,
};

async function execute(run: Run, input: DebugInput): Promise<DebugRecord> {
  // Stored before the workspace goes, since the other steps cannot be replayed without it.
  const record = debugRecordSchema.parse(run.recall("ended")?.value ?? (await runToEnd(run, input)));
  await discardWorkspace(run);
  run.show(record);
  return record;
}

async function runToEnd(run: Run, input: DebugInput): Promise<DebugRecord> {
  const shown = debugRecordSchema.safeParse(readRun(run.home, run.id).progress).data?.revision ?? 0;
  const problem = withoutLocalPaths(input.problem, run.cwd);
  const debugRun: DebugRun = { run, input, record: initialRecord({ ...input, problem }), shown };
  const ending = await runPhases(debugRun).catch((error: unknown) => blockIfFilesInTheWay(debugRun, error));
  debugRun.record.delivery.worktree = (await closeWorkspace(run)).kept;
  return run.step("ended", () => finishRecord(debugRun.record, ending));
}

/** Files that the user changed meanwhile end the run. It works from a snapshot of its start, so a resume would fail alike. */
function blockIfFilesInTheWay(debugRun: DebugRun, error: unknown): DebugEnding {
  if (!(error instanceof FilesInTheWay)) throw error;
  // A cancel replaces this error, so log its message first: it may say where the user's original files are.
  if (debugRun.run.signal.aborted) {
    debugRun.run.say(error.message);
    throw error;
  }
  for (const attempt of debugRun.record.attempts.filter(({ state }) => state === "running"))
    Object.assign(attempt, { state: "blocked", reason: error.message });
  return endAsBlocked(debugRun, error.message);
}

async function runPhases(debugRun: DebugRun): Promise<DebugEnding> {
  const { run, input, record } = debugRun;
  const report = await readReport(debugRun);
  const file = input.trajectory;
  const trajectory = file
    ? await run.step("trajectory", () => readTrajectory(resolve(run.cwd, file)))
    : undefined;

  markPhase(debugRun, "investigate", "running");
  const commands = await run.step("commands", () => findCommands(debugRun));
  // Asked before the files are copied, so that the copy is not older than the answer.
  const approval = await approveProjectCommands(debugRun, commands);
  const { repo } = run;
  if (!approval.ok) {
    record.scope = repo && (await run.step("scope", () => readScope(repo), { verbatim: true }));
    return endAsBlocked(debugRun, approval.reason);
  }
  const workspace = await openWorkspace(run, { worktree: input.worktree });
  const checkout =
    repo && (await run.step("standing", () => readCheckoutState(repo, workspace.start), { verbatim: true }));
  record.scope = checkout?.scope;
  if (input.push && checkout?.unpublished)
    run.say(`--push would also publish ${earlierCommits(checkout.unpublished)}.`);
  const outputs = { report: trimOutput(report.text, REPORT_LENGTH) };
  const debugging: DebugContext = {
    ...debugRun,
    workspace,
    commands,
    checkout,
    trajectory,
    outputs,
    reported: [],
    reportedFiles: [],
    briefing: "",
    searched: [],
    frames: "",
  };
  await runSetupCommand(debugging);
  return (await gatherFacts(debugging, report)) ?? solve(debugging);
}
