import { findRepo } from "@whytrail/git";
import { retireDecision, takeBackVerdicts } from "@whytrail/search";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { report, SHARED, type VerdictOptions, verdictCommand } from "../verdicts/report.ts";

export function registerRetire(program: Command): void {
  verdictCommand(program, "retire")
    .summary("end a decision that no longer holds")
    .description(
      "End a decision. It stays in the history. To put another in its place, use `whytrail supersede`.",
    )
    .addHelpText(
      "after",
      examples(
        'whytrail retire 4be1f07a.9c2e --reason "the queue is gone"',
        "whytrail retire 4be1f07a.9c2e --undo",
      ),
    )
    .action(async (ref: string, options: VerdictOptions, command: Command) => {
      const repo = await findRepo(workingDir(command));
      const ruling = options.undo
        ? await takeBackVerdicts(repo, ref, "retired")
        : await retireDecision(repo, ref, options.reason);
      report(ruling, options, (name, hasChanged) =>
        hasChanged ? `Retired ${name}. ${SHARED}` : `${name} is ${ruling.decision.status} already.`,
      );
    });
}
