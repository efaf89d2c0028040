import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";

export function registerPr(program: Command): void {
  program
    .command("pr")
    .description("print Markdown for a pull request: its decisions, and earlier ones on the lines it changes")
    .argument("[base]", "the branch that it goes into (default: the remote's default branch)")
    .option("--json", "print a JSON array of entries; the earlier ones have `lines`")
    .addHelpText(
      "after",
      examples(
        "whytrail pr",
        "whytrail pr origin/release",
        "whytrail pr | gh pr create --title 'Add a queue' --body-file -",
      ),
    )
    .action(async (base: string | undefined, { json }: { json?: boolean }, command: Command) => {
      const { printPullRequest } = await import("../why/pull-request.ts");
      await printPullRequest(workingDir(command), base, json ?? false);
    });
}
