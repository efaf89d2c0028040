import {
  answerRun,
  cancelRun,
  findRunId,
  type RunHome,
  type RunState,
  readRun,
  recordRun,
  removeRun,
  resumeRun,
} from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { type Command, Option } from "commander";
import { examples, wholeNumber } from "../command.ts";
import { count, print, printable, printJson } from "../output.ts";
import { type BudgetOptions, budgetFromOptions, withBudgetOptions } from "../runs/budget-options.ts";
import { runSummary } from "../runs/describe.ts";
import { editNotes } from "../runs/edit-notes.ts";
import { followRun } from "../runs/follow.ts";
import { commandRunHome } from "../runs/home.ts";
import { describeNextStep } from "../runs/next-step.ts";
import { reportRun } from "../runs/report.ts";
import { printArtifact, printRun, printRunList } from "../runs/show.ts";

interface Options extends BudgetOptions {
  json?: boolean;
  verbose?: boolean;
  follow?: boolean;
  detach?: boolean;
  file?: string;
  edit?: boolean;
}

type Action = (home: RunHome, id: string, options: Options, words: string[]) => Promise<void>;

export function registerRuns(program: Command): void {
  const runs = program
    .command("runs")
    .summary("list, show, answer, cancel and resume runs")
    .description(
      "A run, such as a debate, has a process of its own, and outlives the command that started it.",
    )
    .addHelpText(
      "after",
      examples("whytrail runs", "whytrail runs show 3f9a --follow", "whytrail runs resume 3f9a"),
    );

  runs
    .command("list", { isDefault: true })
    .description("list the runs of this repository, newest first")
    .option("--kind <kind>", "only runs of this kind, such as debate")
    .option("--limit <n>", "show at most this many", wholeNumber(1), 20)
    .option("--json", "print JSON")
    .addHelpText("after", examples("whytrail runs list --kind debate --limit 5"))
    .action(async (options, command: Command) => printRunList(await commandRunHome(command), options));

  const onRun = (name: string, description: string, action: Action, sample = "3f9a"): Command =>
    runs
      .command(name)
      .description(description)
      .argument("<id>", "a run's id, or a unique start of it, with or without the kind")
      .option("--json", "print JSON")
      .addHelpText("after", examples(`whytrail runs ${name} ${sample}`))
      .action(async function (this: Command) {
        const home = await commandRunHome(this);
        const [start = "", ...words] = this.args;
        await action(home, findRunId(home, start), this.opts(), words);
      });
  const goingOn = (command: Command): Command =>
    command
      .option("--verbose", "print each whole reply as it arrives")
      .option("--detach", "return at once, and leave the run going");

  onRun("show", "print a run's result, or how far it is", show, "3f9a --follow")
    .option("--follow", "watch it until it stops; Ctrl+C leaves it going")
    .option("--verbose", "also print each whole reply")
    .addOption(new Option("--file <name>", "print one of the run's files").conflicts(["json", "follow"]));
  goingOn(onRun("answer", "answer a run's question, and go on", answer, "3f9a once"))
    .argument("<choice>", "one of those that `runs show` lists")
    .argument("[words...]", "for a choice that asks for them");
  withBudgetOptions(goingOn(onRun("resume", "go on after the last finished step", resume)));
  onRun("cancel", "end a run and its agents for good", cancel);
  onRun("record", "turn a result into notes, which the next commit archives", record).option(
    "--edit",
    "correct the notes in your editor first",
  );
  onRun("remove", "delete the files of a run that has ended", remove);
}

const show: Action = async (home, id, options) => {
  if (options.file) return printArtifact(home, id, options.file);
  if (!options.follow) return printRun(home, readRun(home, id), options);
  const state = await followRun(home, id, { verbose: options.verbose, onlooker: true });
  if (state.status !== "finished") process.exitCode = 1;
  await (options.json || state.status === "finished"
    ? printRun(home, state, { json: options.json ?? false })
    : reportRun(home, state));
};

const answer: Action = (home, id, options, [choice = "", ...words]) =>
  followOrDetach(home, answerRun(home, id, { choice, text: words.join(" ") }), options);

const resume: Action = (home, id, options) =>
  followOrDetach(home, resumeRun(home, id, budgetFromOptions(options)), options);

async function followOrDetach(home: RunHome, state: RunState, options: Options): Promise<void> {
  if (options.detach) return printStatus(state, options);
  const report = await loadReporter(state.kind);
  await report(home, await followRun(home, state.id, options), options);
}

/** How a kind of run is reported, so that a resumed run prints and exits as under the command that started it. */
async function loadReporter(kind: string) {
  if (kind === "debug") return (await import("../debug/report.ts")).reportDebug;
  if (kind === "workflow") return (await import("../workflow/follow-run.ts")).reportWorkflowRun;
  return reportRun;
}

const cancel: Action = async (home, id, options) => {
  const state = await cancelRun(home, id);
  if (state.status !== "cancelled" && !state.cut_short) process.exitCode = 1;
  printStatus(state, options);
};

function printStatus(state: RunState, { json }: Options): void {
  if (json) printJson(runSummary(state));
  else print(printable(describeNextStep(state)));
}

const record: Action = async (home, id, { json, edit }) => {
  const notes = await recordRun(home, id, loadKind, (drafts, { cwd }) =>
    edit ? editNotes(cwd, drafts) : drafts,
  );
  if (json) printJson({ id, notes: notes.map(({ id, branch, text }) => ({ id, branch, text })) });
  else print(`Recorded run ${id} as ${count(notes.length, "note")}, for the next commit to archive.`);
};

const remove: Action = async (home, id, { json }) => {
  await removeRun(home, id);
  if (json) printJson({ id, removed: true });
  else print(`Removed run ${id}.`);
};
