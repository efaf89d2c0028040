import { resolve } from "node:path";
import {
  castFor,
  loadRole,
  loadSetting,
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
  essenceOf,
  FilesInTheWay,
  openWorkspace,
  whyRefused,
} from "@whytrail/workspace";
import { blocked, type Case, mark, type Opened } from "./case.ts";
import { approveProject, findCommands, setUp } from "./commands.ts";
import { readTrajectory } from "./guards/trajectory-file.ts";
import { type DebugInput, debugInputSchema } from "./input.ts";
import { observe } from "./investigate.ts";
import { debugNotes } from "./notes.ts";
import { ROLES } from "./prompts/index.ts";
import { type Ending, ended, firstRecord } from "./record.ts";
import { renderDebug } from "./render.ts";
import { type DebugRecord, debugRecordSchema } from "./schema.ts";
import { readScope, readStanding } from "./scope.ts";
import { solve } from "./solve.ts";
import { reportHeadline, withoutLocalPaths } from "./symptom.ts";
import { readReport } from "./triage.ts";
import { earlierCommits } from "./wording.ts";

const REPORT_LENGTH = 24_000;
const ENUMS = [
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
const NAMES = [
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
  verbatim: [...ENUMS, ...NAMES],
  title: ({ problem }) => reportHeadline(problem),
  check(home, { agent, repro, trajectory, worktree, mode }) {
    requireAgents(home, [agent]);
    const { config, roster, redactor } = loadSetting(home);
    for (const role of ROLES) loadRole({ repo: home.repo, config }, role);
    if (mode !== "interactive") castFor(roster, agent, "write");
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
  const record = debugRecordSchema.parse(run.recall("ended")?.value ?? (await conclude(run, input)));
  await discardWorkspace(run);
  run.show(record);
  return record;
}

async function conclude(run: Run, input: DebugInput): Promise<DebugRecord> {
  const shown = debugRecordSchema.safeParse(readRun(run.home, run.id).progress).data?.revision ?? 0;
  const problem = withoutLocalPaths(input.problem, run.cwd);
  const opened: Opened = { run, input, record: firstRecord({ ...input, problem }), shown };
  const ending = await work(opened).catch((error: unknown) => blockedBy(opened, error));
  opened.record.delivery.worktree = (await closeWorkspace(run)).kept;
  return run.step("ended", () => ended(opened.record, ending));
}

/** The run knows the files as they were when it began, so resuming would only meet the same ones. */
function blockedBy(opened: Opened, error: unknown): Ending {
  if (!(error instanceof FilesInTheWay)) throw error;
  // A cancel outranks the error, which may say where the user's originals are.
  if (opened.run.signal.aborted) {
    opened.run.say(error.message);
    throw error;
  }
  for (const attempt of opened.record.attempts.filter(({ state }) => state === "running"))
    Object.assign(attempt, { state: "blocked", reason: error.message });
  return blocked(opened, error.message);
}

async function work(opened: Opened): Promise<Ending> {
  const { run, input, record } = opened;
  const report = await readReport(opened);
  const file = input.trajectory;
  const trajectory = file
    ? await run.step("trajectory", () => readTrajectory(resolve(run.cwd, file)))
    : undefined;

  mark(opened, "investigate", "running");
  const commands = await run.step("commands", () => findCommands(opened));
  // Asked before the files are copied, so that the copy is not older than the answer.
  const approval = await approveProject(opened, commands);
  const { repo } = run;
  if (!approval.ok) {
    record.scope = repo && (await run.step("scope", () => readScope(repo), { verbatim: true }));
    return blocked(opened, approval.reason);
  }
  const workspace = await openWorkspace(run, { worktree: input.worktree });
  const standing =
    repo && (await run.step("standing", () => readStanding(repo, workspace.start), { verbatim: true }));
  record.scope = standing?.scope;
  if (input.push && standing?.unpublished)
    run.say(`--push would also publish ${earlierCommits(standing.unpublished)}.`);
  const outputs = { report: essenceOf(report.text, REPORT_LENGTH) };
  const debugging: Case = {
    ...opened,
    workspace,
    commands,
    standing,
    trajectory,
    outputs,
    reported: [],
    reportedFiles: [],
    briefing: "",
    searched: [],
    frames: "",
  };
  await setUp(debugging);
  return (await observe(debugging, report)) ?? solve(debugging);
}
