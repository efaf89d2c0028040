import { type EntryPage, type EntryQuery, findEntries, updateIndex } from "@whytrail/search";
import type { Command } from "commander";
import { workingDir } from "../command.ts";
import { count, print, printJson, tell } from "../output.ts";
import { formatEntries } from "./format.ts";
import type { ListOptions } from "./options.ts";
import { progressLine } from "./progress.ts";
import { pathInRepo } from "./repo-path.ts";

const UNREADABLE_SHOWN = 10;

/** What `history` and `search` do: results on stdout, and everything about them on stderr. */
export async function listEntries(command: Command, options: ListOptions, text?: string): Promise<void> {
  const cwd = workingDir(command);
  const { json, decisions, bugs, unfold, path, ...filters } = options;
  const query: EntryQuery = {
    ...filters,
    text,
    path: path === undefined ? undefined : await pathInRepo(cwd, path),
    kind: decisions ? "decisions" : bugs ? "bugs" : undefined,
    unfolded: unfold,
  };
  // A person gets a first answer while a long `git log` is still being read. A script always gets the whole one.
  const partial = process.stdout.isTTY && !json && query.limit !== undefined;
  const { onProgress, clear } = progressLine();
  const show = async (asFarAsRead: boolean): Promise<EntryPage> => {
    const page = await findEntries(cwd, query, { onProgress, partial: asFarAsRead }).finally(clear);
    if (json) printJson(page.entries);
    else for (const block of formatEntries(page.entries, text)) print(block);
    return page;
  };
  let page = await show(partial);
  if (page.unread) {
    tell(
      `\nThat is from the newest commits. Reading the ${count(page.unread, "older one")}; Ctrl-C keeps what was read.`,
    );
    await updateIndex(cwd, { onProgress }).finally(clear);
    tell("\nFrom the whole history:\n");
    page = await show(false);
  }
  for (const { file, line, reason } of page.unreadable.slice(0, UNREADABLE_SHOWN)) {
    tell(`whytrail: skipped ${file}:${line}: ${reason}`);
  }
  if (page.unreadable.length > UNREADABLE_SHOWN) tell("whytrail: more lines were skipped too.");
  if (!json) explain(page, query);
}

function explain({ entries, total, capturing }: EntryPage, { limit, unfolded, ...asked }: EntryQuery): void {
  const isNarrowed = Object.values(asked).some(Boolean);
  if (total > entries.length)
    tell(`\n${entries.length} of ${count(total, "entry", "entries")}. Raise --limit for more.`);
  else if (total === 0 && isNarrowed) tell("No entry matches. Try other words, or fewer filters.");
  else if (total === 0) tell(capturing ? "No entries yet. Your next commit records one." : "No commits yet.");
  if (!capturing) tell("Read from git log. Run `whytrail init` to record the decisions of each new commit.");
}
