import type { Command } from "commander";
import { examples } from "../command.ts";
import { type ListOptions, withListOptions } from "../entries/options.ts";

export function registerHistory(program: Command): void {
  withListOptions(program.command("history"), "all")
    .description("list the recorded decisions, newest first")
    .argument("[path]", "only entries that touched this file or folder")
    .addHelpText(
      "after",
      examples(
        "whytrail history --limit 10",
        "whytrail history src/queue/",
        "whytrail history --bugs --since 2026-01-01",
        "whytrail history --json",
      ),
    )
    .action(async (path: string | undefined, options: ListOptions, command: Command) => {
      const { listEntries } = await import("../entries/list.ts");
      await listEntries(command, { ...options, path: path ?? options.path });
    });
}
