import { writePreview } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { count, print, printable, printJson, tell } from "../output.ts";

export function registerCompress(program: Command): void {
  program
    .command("compress")
    .summary("preview this branch's notes as a table")
    .description(
      "Preview this branch's notes as a redacted table, and save it as uncommit.md. The notes stay.",
    )
    .option("--json", "print the table, its path and the number of notes as JSON")
    .addHelpText("after", examples("whytrail compress", "whytrail compress > notes.md"))
    .action(async (options: { json?: boolean }, command: Command) => {
      const { path, markdown, notes } = await writePreview(await findRepo(workingDir(command)));
      if (options.json) return printJson({ path, notes, markdown });
      print(printable(markdown.trimEnd()));
      tell(`Wrote ${count(notes, "note")} to ${path}.`);
    });
}
