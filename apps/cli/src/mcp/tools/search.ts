import { findEntries, readRestInBackground } from "@whytrail/search";
import { historyWarnings, listAnswer, listFooter } from "@whytrail/search/answer";
import * as z from "zod";
import { pathInRepo } from "../../entries/repo-path.ts";
import { count } from "../../output.ts";
import { defineTool, PAGING, pathInput } from "../tool.ts";

const filter = (description: string) => z.string().max(200).optional().describe(description);

export const searchTool = defineTool({
  name: "search",
  title: "Search past decisions",
  description:
    "Search this repository's recorded decisions, rejected options and bugs. Call it before you choose a design, " +
    "add a dependency or start debugging: the idea may have been tried and rejected, or the bug met before. " +
    "For one file, use `why`.",
  input: {
    query: z
      .string()
      .trim()
      .min(1)
      .max(2000)
      .describe('A question or keywords, in English or Chinese. "A phrase" and -word work'),
    path: pathInput.optional().describe("Only entries that touched this file, folder or glob"),
    kind: z.enum(["decisions", "bugs"]).optional().describe("A decision has a reason or a rejected option"),
    status: z.enum(["active", "superseded", "reverted"]).optional(),
    needs_review: z.boolean().optional().describe("Only decisions that may no longer hold"),
    author: filter("Part of a name or an email address"),
    branch: filter("The branch that it was recorded on"),
    type: filter("A commit type, such as fix"),
    since: filter("A date, such as 2026-03-16"),
    until: filter("A date"),
    limit: z.int().min(1).max(50).default(8).describe("At most this many entries"),
    ...PAGING,
  },
  async run(cwd, { query, path, max_tokens, needs_review, ...filters }) {
    const {
      entries,
      total,
      corrections = [],
      ...source
    } = await findEntries(
      cwd,
      {
        ...filters,
        needsReview: needs_review,
        text: query,
        path: path && (await pathInRepo(cwd, path)),
      },
      { partial: true },
    );
    if (source.unread) readRestInBackground(cwd);
    const lead = [
      total === 0
        ? "No entry matches. Try other words, or fewer filters."
        : `Found ${count(total, "entry", "entries")}.`,
      // The corrected word is left out: it is text from the history, and this line is outside the tags that mark such
      // text as data.
      ...corrections.map(({ typed }) => `No entry has "${typed}", so a word spelt like it was searched for.`),
      ...historyWarnings(source),
    ];
    const frame = { lead: lead.join(" "), rest: listFooter(total, filters.offset) };
    return listAnswer(frame, entries, max_tokens, query);
  },
});
