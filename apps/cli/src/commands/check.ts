import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";

export function registerCheck(program: Command): void {
  program
    .command("check")
    .description("hold a change against the decisions in force; exits 3 if it goes against one")
    .argument(
      "[base]",
      "check the commits since the branch forked from this one (default: the uncommitted work)",
    )
    .option("--staged", "check only what is staged")
    .option("--json", "print {conflicts}, with one for each line")
    .addHelpText(
      "after",
      examples("whytrail check", "whytrail check --staged", "whytrail check origin/main --json"),
    )
    .action(
      async (
        base: string | undefined,
        { staged, json }: { staged?: boolean; json?: boolean },
        command: Command,
      ) => {
        if (staged && base !== undefined) command.error("error: give --staged or a base, not both.");
        const { printCheck } = await import("../check/print-check.ts");
        await printCheck(workingDir(command), { base, staged }, json ?? false);
      },
    );
}
