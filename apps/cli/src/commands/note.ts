import { attachNote, dropQuote, findNote, removeNote } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { getStoredEntry } from "@whytrail/search";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { revisionOf } from "../entries/revision.ts";
import { formatNote } from "../notes/format.ts";
import { formatQuote } from "../notes/format-quote.ts";
import { reportLateNote } from "../notes/late-note.ts";
import { print, printJson } from "../output.ts";

const ID = "the note's id, or its start, as `whytrail show` gives it";

export function registerNote(program: Command): void {
  const note = program
    .command("note")
    .description("attach a waiting or stranded note to a commit, or drop it")
    .addHelpText("after", examples("whytrail note attach 3f9a1c20 HEAD~2", "whytrail note drop 3f9a1c20"));
  note
    .command("attach")
    .description("add a note to the entry of a commit that is already made")
    .argument("<id>", ID)
    .argument("[commit]", "the commit, or its entry's id", "HEAD")
    .option("--json", "print the revised entry as JSON")
    .action(async (id: string, revision: string, { json }: { json?: boolean }, command: Command) => {
      const repo = await findRepo(workingDir(command));
      const commit = await revisionOf(repo, revision);
      reportLateNote(await attachNote(repo, id, commit, (key) => getStoredEntry(repo.root, key)), json);
    });
  note
    .command("drop")
    .description("discard a note or a waiting quote, and print it a last time")
    .argument("<id>", ID)
    .option("--json", "print the note as JSON")
    .action(async (id: string, { json }: { json?: boolean }, command: Command) => {
      const repo = await findRepo(workingDir(command));
      const quote = await dropQuote(repo, id);
      if (quote)
        return json
          ? printJson({ notes: [], quotes: [quote] })
          : print(`${formatQuote(quote)}\n\nDropped. No commit will take it.`);
      const found = await findNote(repo, id);
      await removeNote(repo, found.id);
      if (json) printJson({ notes: [found] });
      else print(`${formatNote(found)}\n\nDropped.`);
    });
}
