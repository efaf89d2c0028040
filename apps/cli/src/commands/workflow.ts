import { GATES, gateWorkflow, MAX_CONCURRENCY, runWorkflow, WORKFLOW_PHASES } from "@whytrail/workflow";
import { type Command, Option } from "commander";
import { examples, wholeNumber } from "../command.ts";
import { withBudgetOptions } from "../runs/budget-options.ts";
import {
  abortCommand,
  approveCommand,
  listCommand,
  nextPhaseCommand,
  startCommand,
  statusCommand,
  waiveCommand,
} from "../workflow/actions.ts";
import { launchAndFollow } from "../workflow/follow-run.ts";

const phaseOption = (): Option =>
  new Option("--phase <phase>", "a phase before the current one").choices(WORKFLOW_PHASES);

export function registerWorkflow(program: Command): void {
  const workflow = program
    .command("workflow")
    .summary("take a feature from spec to pull request, through gates")
    .description(
      "A feature goes through spec, plan, dev, test and pr, and leaves each phase only past its gates. Agents do the work, or you do.",
    )
    .addHelpText(
      "after",
      examples(
        'whytrail workflow start "Add percentage discounts"',
        "whytrail workflow run",
        "whytrail workflow approve",
        "whytrail workflow status",
      ),
    );
  const add = (name: string, description: string, ...samples: string[]): Command =>
    workflow
      .command(name)
      .description(description)
      .option("--json", "print JSON")
      .addHelpText("after", examples(...samples.map((rest) => `whytrail workflow ${name} ${rest}`.trim())));
  const onOne = (name: string, description: string, ...samples: string[]): Command =>
    add(name, description, ...samples).argument(
      "[id]",
      "a workflow's id, or the start of its name; this branch's or the only active one otherwise",
    );
  const asRun = (command: Command): Command =>
    withBudgetOptions(
      command
        .option("--trust", "run the project's and the test cases' commands without approval")
        .option(
          "--concurrency <n>",
          "how many agents or commands work at once",
          wholeNumber(1, MAX_CONCURRENCY),
        )
        .option("--agent <name>", "who plays every role"),
    );

  add(
    "start",
    "begin a workflow, with a template for its spec",
    '"Add discounts"',
    '"Add discounts" --manual --worktree',
  )
    .argument("<goal...>", "what is to be built")
    .option("--manual", "call no agent: you write the files, and approve in place of the reviews")
    .option("--worktree", "work in a separate worktree, so that you can keep working")
    .action(startCommand);

  add("list", "list the workflows of every worktree, newest first", "", "--json").action(listCommand);

  onOne("status", "show each phase and gate, and what blocks", "", "add-discounts --verbose")
    .option("--verbose", "also show the reasons and findings of gates that passed")
    .action(statusCommand);

  asRun(
    onOne(
      "gate",
      "run the phase's chain of gates; exits 1 unless it passes",
      "",
      "--phase spec",
      "--trust --json",
    ),
  )
    .addOption(phaseOption())
    .option("--fix", "let agents mend what the gates find")
    .action(launchAndFollow(gateWorkflow));

  onOne("next", "enter the next phase, if nothing blocks", "").action(nextPhaseCommand);

  asRun(
    onOne(
      "run",
      "Has agents do the work, up to the next approval. In the pr phase it commits their changes and the workflow's folder. Once you approve that phase, it pushes the branch and opens the pull request. It never merges.",
      "",
      "--concurrency 1 --max-cost 5",
    ),
  )
    .summary("have agents do the work and commit it, up to the next approval")
    .action(launchAndFollow(runWorkflow));

  onOne("approve", "say yes to the phase's content as it is now", "", "--phase spec")
    .addOption(phaseOption())
    .action(approveCommand);

  onOne(
    "waive",
    "let a gate go unpassed; it shows as waived",
    '--gate simulated-data --reason "No data is handled"',
  )
    .requiredOption("--reason <text>", "why, for your teammates")
    .addOption(
      new Option("--gate <name>", "the one that is in the way otherwise").choices(Object.keys(GATES)),
    )
    .addOption(phaseOption())
    .action(waiveCommand);

  onOne("abort", "stop its agents and commands for good, and keep its files", "add-discounts").action(
    abortCommand,
  );
}
