import { findRepo } from "@whytrail/git";
import { listNotes } from "@whytrail/history/notes";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { paint, print, printable, printJson } from "../output.ts";

export function registerShow(program: Command): void {
  program
    .command("show")
    .description("print this branch's notes that no commit has stored yet")
    .option("--json", "print the notes, with what was read from each, as JSON")
    .addHelpText("after", examples("whytrail show", "whytrail show --json"))
    .action(async (options: { json?: boolean }, command: Command) => {
      const notes = await listNotes(await findRepo(workingDir(command)));
      if (options.json) return printJson({ notes });
      if (notes.length === 0) return print('No notes on this branch. Add one with `whytrail log "<text>"`.');
      const blocks = notes.map(
        ({ time, text, source }) =>
          `${paint("cyan", `## ${time || "(no time)"}${source ? ` (from a ${source})` : ""}`)}\n${printable(text)}`,
      );
      print(blocks.join("\n\n"));
    });
}
