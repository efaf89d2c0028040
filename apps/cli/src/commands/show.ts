import { listNotes, listStranded, logProblems, previewQuotes } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { formatNote, formatStranded } from "../notes/format.ts";
import { formatQuotes } from "../notes/format-quote.ts";
import { print, printJson, tell } from "../output.ts";

export function registerShow(program: Command): void {
  program
    .command("show")
    .summary("print the notes that wait for a commit")
    .description(
      "Print this branch's notes that no commit has stored yet, and any stranded notes or waiting quotes.",
    )
    .option("--json", "print the notes, with what was read from each, as JSON")
    .addHelpText("after", examples("whytrail show", "whytrail show --json"))
    .action(async (options: { json?: boolean }, command: Command) => {
      const repo = await findRepo(workingDir(command));
      const [notes, stranded] = [await listNotes(repo), await listStranded(repo)];
      const quotes = await previewQuotes(repo, process.env, tell);
      const problems = logProblems(repo);
      for (const problem of problems) tell(problem);
      if (problems.length > 0) process.exitCode = 1;
      if (options.json)
        return printJson({
          notes,
          ...(stranded.length > 0 && { stranded }),
          ...(quotes.length > 0 && { quotes }),
        });
      const waiting = notes.filter(({ id }) => !stranded.some((note) => note.id === id));
      const blocks = waiting.map((note) => formatNote(note));
      if (quotes.length > 0) blocks.push(formatQuotes(quotes));
      if (stranded.length > 0) blocks.push(formatStranded(stranded));
      if (blocks.length === 0 && problems.length > 0) return;
      print(blocks.join("\n\n") || 'No notes on this branch. Add one with `whytrail log "<text>"`.');
    });
}
