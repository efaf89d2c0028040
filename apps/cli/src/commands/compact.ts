import { compactHistory } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { count, print, printJson, tell } from "../output.ts";

export function registerCompact(program: Command): void {
  program
    .command("compact")
    .summary("fold the entry files into commits.jsonl")
    .description(
      "Fold .context/history/entries/ into commits.jsonl, drop exact duplicates, and write commits.md with each " +
        "entry's commit. The result is staged. Run it on the main branch, since it touches shared files.",
    )
    .option("--json", "print the result as JSON")
    .addHelpText("after", examples('whytrail compact && git commit -m "chore: compact the history"'))
    .action(async (options: { json?: boolean }, command: Command) => {
      const result = await compactHistory(await findRepo(workingDir(command)));
      if (options.json) return printJson(result);
      const done = `Folded ${count(result.folded, "line")} and dropped ${result.dropped}. The change is staged: commit it.`;
      print(result.staged ? done : "The history is compact already.");
      for (const path of result.skipped) tell(`${path} is not one record a line, so it was left as it is.`);
    });
}
