import { type EntryPage, findEntries, readRestInBackground } from "@whytrail/search";
import {
  CLOSEST,
  clipToTokens,
  couldTryMeaning,
  historyWarnings,
  leadOf,
  listFooter,
  meaningWarning,
  NO_ANSWER,
  NO_MATCH,
  searchAnswer,
  withoutWeakTail,
} from "@whytrail/search/answer";
import * as z from "zod";
import { pathInRepo } from "../../entries/repo-path.ts";
import { count } from "../../output.ts";
import { defineTool, PAGING, pathInput } from "../tool.ts";

const LIMIT = 8;

const filter = (description: string) => z.string().max(200).optional().describe(description);

export const searchTool = defineTool({
  name: "search",
  title: "Search past decisions",
  description:
    "Ask why something is as it is, or search this repository's recorded decisions, rejected options and bugs. " +
    "A question gets the best match as a quote, with whether it still holds, or is told that nothing answers it. " +
    "Call it before you choose a design, " +
    "add a dependency or start debugging: the idea may have been tried and rejected, or the bug met before. " +
    "For one file, use `why`.",
  input: {
    query: z
      .string()
      .trim()
      .min(1)
      .max(2000)
      .describe(
        'One whole question, such as "why do we not keep jobs in Redis?", or a name to look up. English or Chinese. "A phrase" and -word work',
      ),
    path: pathInput.optional().describe("Only entries that touched this file, folder or glob"),
    kind: z.enum(["decisions", "bugs"]).optional().describe("A decision has a reason or a rejected option"),
    status: z.enum(["active", "superseded", "reverted"]).optional(),
    needs_review: z.boolean().optional().describe("Only decisions that may no longer hold"),
    author: filter("Part of a name or an email address"),
    branch: filter("The branch that it was recorded on"),
    type: filter("A commit type, such as fix"),
    since: filter("A date, such as 2026-03-16"),
    until: filter("A date"),
    limit: z.int().min(1).max(50).optional().describe(`At most this many entries (default ${LIMIT})`),
    ...PAGING,
  },
  async run(cwd, { query, path, max_tokens, needs_review, limit, ...filters }) {
    const page = await findEntries(
      cwd,
      {
        ...filters,
        limit: limit ?? LIMIT,
        needsReview: needs_review,
        text: query,
        path: path && (await pathInRepo(cwd, path)),
      },
      { partial: true },
    );
    if (page.unread) readRestInBackground(cwd);
    const entries = limit || filters.offset > 0 ? page.entries : withoutWeakTail(page.entries);
    const frame = { lead: describePage(page), rest: listFooter(page.total, filters.offset) };
    return searchAnswer(frame, { entries, lead: leadOf(page), query }, max_tokens);
  },
});

function describePage(page: EntryPage): string {
  const { total, answered, answer, corrections = [] } = page;
  return [
    answered
      ? `Found ${count(total, "entry", "entries")}.`
      : `${NO_ANSWER} ${total > 0 ? CLOSEST : NO_MATCH}`,
    answer && "The best match may not be the answer, so read the next ones too.",
    // The corrected word is left out: it is text from the history, and this line is outside the tags that mark such
    // text as data.
    ...corrections.map(({ typed }) => `No entry has "${typed}", so a word spelt like it was searched for.`),
    ...historyWarnings(page),
    clipToTokens(meaningWarning(page) ?? "", 70),
    couldTryMeaning(page) &&
      "Only words were matched. `whytrail meaning on` downloads a model to search by meaning: leave that to the user.",
  ]
    .filter(Boolean)
    .join(" ");
}
