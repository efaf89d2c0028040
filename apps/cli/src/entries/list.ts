import { type EntryPage, type EntryQuery, findEntries } from "@whytrail/search";
import type { Command } from "commander";
import { workingDir } from "../command.ts";
import { showStranded } from "../notes/search-stranded.ts";
import { count, print, printJson, tell } from "../output.ts";
import { formatEntries } from "./format.ts";
import type { ListOptions } from "./options.ts";
import { progressLine } from "./progress.ts";
import { buildQuery } from "./query.ts";
import { tellUnread } from "./unread.ts";
import { tellUnreadable } from "./unreadable.ts";

/** What `history` and `search` do: results on stdout, and everything about them on stderr. */
export async function listEntries(command: Command, options: ListOptions, text?: string): Promise<void> {
  const cwd = workingDir(command);
  const { json } = options;
  const query = await buildQuery(cwd, options, text);
  const page = await findAndPrint(cwd, query, options);
  tellUnreadable(page.unreadable);
  const hasNotes = text !== undefined && (await showStranded(cwd, query, json ?? false));
  if (!json && !(hasNotes && page.total === 0)) tellAboutResults(page, query);
  tellUnread(page.unread);
}

async function findAndPrint(cwd: string, query: EntryQuery, { json, wait }: ListOptions): Promise<EntryPage> {
  const { onProgress, clear } = progressLine();
  // A script, or a list without a limit, gets only the whole answer.
  const partial = !json && !wait && query.limit !== undefined;
  const page = await findEntries(cwd, query, { onProgress, partial }).finally(clear);
  if (json) printJson(page.entries);
  else for (const block of formatEntries(page.entries, query.text)) print(block);
  return page;
}

function tellAboutResults(
  { entries, total, capturing, unread, corrections = [] }: EntryPage,
  { limit, unfolded, stored, ...asked }: EntryQuery,
): void {
  const isNarrowed = Object.values(asked).some(Boolean);
  for (const { typed, meant } of corrections)
    tell(`No entry has "${typed}", so "${meant}" was searched for.`);
  if (total > entries.length)
    tell(
      `\n${entries.length} of ${unread ? "many entries" : count(total, "entry", "entries")}. Raise --limit for more.`,
    );
  else if (total === 0 && isNarrowed) tell("No entry matches. Try other words, or fewer filters.");
  else if (total === 0 && stored) tell("No entry is stored yet. Leave out --stored to read the commits.");
  else if (total === 0) tell(capturing ? "No entries yet. Your next commit records one." : "No commits yet.");
  if (!capturing) tell("Read from git log. Run `whytrail init` to record the decisions of each new commit.");
}
