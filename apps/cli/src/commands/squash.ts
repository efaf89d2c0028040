import { squashEntries } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import type { ContextEntry } from "@whytrail/history";
import type { Command } from "commander";
import { examples, workingDir } from "../command.ts";
import { requireEntry } from "../entries/require-entry.ts";
import { count, print, printable, printJson } from "../output.ts";

export function registerSquash(program: Command): void {
  program
    .command("squash")
    .summary("merge entries into one")
    .description(
      "Merge entries into a new one that refers to them. The originals stay, and no commit is rewritten. " +
        "A squash in git does this by itself.",
    )
    .argument("<ids...>", "two or more entries: an id, its start or end, or a commit")
    .option("-m, --summary <text>", "the new entry's summary (default: theirs, joined)")
    .option("--json", "print the new entry as JSON")
    .addHelpText("after", examples('whytrail squash 4be1f07a 9c3d22e0 -m "feat: export invoices"'))
    .action(squash);
}

async function squash(
  ids: string[],
  options: { summary?: string; json?: boolean },
  command: Command,
): Promise<void> {
  if (ids.length < 2) command.error("error: give two or more ids");
  const repo = await findRepo(workingDir(command));
  const entries: ContextEntry[] = [];
  for (const id of ids) entries.push(await requireEntry(repo.root, id));
  const { entry, files } = await squashEntries(repo, entries, options.summary);
  if (options.json) return printJson([entry]);
  print(`Merged ${count(entries.length, "entry", "entries")} into entry ${entry.context_id}.`);
  print(printable(`It is in ${files[0]}, and your next commit takes it.`));
}
