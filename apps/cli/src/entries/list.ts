import { saysWhy } from "@whytrail/history";
import { type EntryPage, type EntryQuery, findEntries } from "@whytrail/search";
import {
  CLOSEST,
  couldTryMeaning,
  leadOf,
  meaningWarning,
  NO_ANSWER,
  NO_MATCH,
  withoutWeakTail,
} from "@whytrail/search/answer";
import type { Command } from "commander";
import { workingDir } from "../command.ts";
import { showStranded } from "../notes/search-stranded.ts";
import { count, paint, print, printJson, tell } from "../output.ts";
import { formatEntries } from "./format.ts";
import { formatLead } from "./format-lead.ts";
import { type ListOptions, SEARCH_LIMIT } from "./options.ts";
import { progressLine } from "./progress.ts";
import { buildQuery } from "./query.ts";
import { tellUnread } from "./unread.ts";
import { tellUnreadable } from "./unreadable.ts";

/** What `history` and `search` do: results on stdout, and everything about them on stderr. */
export async function listEntries(command: Command, options: ListOptions, text?: string): Promise<void> {
  const cwd = workingDir(command);
  const { json = false } = options;
  const asked = await buildQuery(cwd, options, text);
  const isDefaultPage = text !== undefined && asked.limit === undefined;
  const query = isDefaultPage ? { ...asked, limit: SEARCH_LIMIT } : asked;
  const found = await find(cwd, query, options);
  const page = isDefaultPage && !json ? { ...found, entries: withoutWeakTail(found.entries) } : found;
  if (json) printJson(page.entries);
  else printPage(page, query.text);
  tellUnreadable(page.unreadable);
  const hasNotes = text !== undefined && (await showStranded(cwd, query, json));
  if (!json && !(hasNotes && page.total === 0)) tellAboutResults(page, query);
  tellUnread(page.unread);
  const warning = meaningWarning(page);
  if (warning) tell(warning);
  if (!json && couldTryMeaning(page))
    tell("`whytrail meaning on` also finds reasons that are in other words.");
}

function find(cwd: string, query: EntryQuery, { json, wait }: ListOptions): Promise<EntryPage> {
  const { onProgress, clear } = progressLine();
  // A script, or a list without a limit, gets only the whole answer.
  const partial = !json && !wait && query.limit !== undefined;
  return findEntries(cwd, query, { onProgress, partial }).finally(clear);
}

function printPage(page: EntryPage, text = ""): void {
  const lead = leadOf(page);
  let { entries } = page;
  if (lead) {
    // The entry is listed again only if it has another reason.
    entries = entries.flatMap((entry) =>
      entry !== lead.entry ? entry : saysWhy(lead.rest) ? lead.rest : [],
    );
    print(formatLead(lead, text));
    if (entries.length > 0) print(`\n${paint("dim", "Other matches:")}\n`);
  }
  // This is the result, and not a remark: a reader of stdout alone must not take the closest for answers.
  if (!page.answered && entries.length > 0) print(`${paint("bold", NO_ANSWER)} ${CLOSEST}\n`);
  for (const block of formatEntries(entries, text)) print(block);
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
  else if (total === 0 && isNarrowed) tell(asked.text ? `${NO_ANSWER} ${NO_MATCH}` : NO_MATCH);
  else if (total === 0 && stored) tell("No entry is stored yet. Leave out --stored to read the commits.");
  else if (total === 0) tell(capturing ? "No entries yet. Your next commit records one." : "No commits yet.");
  if (!capturing) tell("Read from git log. Run `whytrail init` to record the decisions of each new commit.");
}
