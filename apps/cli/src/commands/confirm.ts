import { findRepo } from "@whytrail/git";
import { confirmDecision, takeBackVerdicts } from "@whytrail/search";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { report, SHARED, type VerdictOptions, verdictCommand } from "../verdicts/report.ts";

export function registerConfirm(program: Command): void {
  verdictCommand(program, "confirm")
    .summary("say that a decision under review still holds")
    .description("Say that a decision which needs review still holds. A new conflict raises it again.")
    .addHelpText(
      "after",
      examples(
        "whytrail history --needs-review",
        'whytrail confirm 4be1f07a.9c2e --reason "only a one-off script"',
      ),
    )
    .action(async (ref: string, options: VerdictOptions, command: Command) => {
      const repo = await findRepo(workingDir(command));
      const ruling = options.undo
        ? await takeBackVerdicts(repo, ref, "confirmed")
        : await confirmDecision(repo, ref, options.reason);
      report(ruling, options, (name, hasChanged) =>
        hasChanged ? `Confirmed ${name}. ${SHARED}` : `${name} needs no review, so nothing was recorded.`,
      );
    });
}
