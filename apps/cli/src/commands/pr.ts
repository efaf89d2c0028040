import { type Command, Option } from "commander";
import { examples, workingDir } from "../command.ts";

interface Options {
  json?: boolean;
  format?: "markdown" | "github";
}

export function registerPr(program: Command): void {
  program
    .command("pr")
    .description(
      "print Markdown for a pull request: its conflicts, its decisions, and earlier ones on its lines",
    )
    .argument("[base]", "the branch that it goes into (default: the remote's default branch)")
    .option("--json", "print a JSON array of entries; the earlier ones have `lines`")
    .addOption(
      new Option(
        "--format <format>",
        "markdown (the default), or github: the conflicts as annotations for GitHub Actions",
      )
        .choices(["markdown", "github"])
        .conflicts("json"),
    )
    .addHelpText(
      "after",
      examples(
        "whytrail pr",
        "whytrail pr origin/release",
        "whytrail pr --format github",
        "whytrail pr | gh pr create --title 'Add a queue' --body-file -",
      ),
    )
    .action(async (base: string | undefined, { json, format = "markdown" }: Options, command: Command) => {
      const { printPullRequest } = await import("../why/pull-request.ts");
      await printPullRequest(workingDir(command), base, json ? "json" : format);
    });
}
