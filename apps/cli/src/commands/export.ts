import { type Command, Option } from "commander";
import { examples, workingDir } from "../command.ts";
import { type ListOptions, withListOptions } from "../entries/options.ts";

export function registerExport(program: Command): void {
  withListOptions(program.command("export"), "all")
    .description("print the history, or a search's result, as Markdown or JSON")
    .argument("[query...]", "words or a question, as for search")
    .addOption(new Option("--format <format>", "what to print (default: md)").choices(["md", "json"]))
    .addHelpText(
      "after",
      examples(
        "whytrail export --format md > DECISIONS.md",
        "whytrail export --format json --since 2026-01-01",
        'whytrail export "retry -redis" --bugs',
      ),
    )
    .action(async (words: string[], options: ListOptions & { format?: "md" | "json" }, command: Command) => {
      const { format = options.json ? "json" : "md", ...filters } = options;
      if (options.json && format !== "json")
        command.error("error: --json is --format json. Give only one format.");
      const { exportEntries } = await import("../export/export-entries.ts");
      await exportEntries(workingDir(command), format, filters, words.join(" "));
    });
}
