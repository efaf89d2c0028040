import { type EntryDetail, type FoundEntry, getEntry } from "@whytrail/search";
import {
  type AnswerFrame,
  entryHeading,
  escapeAsData,
  itemsThatFit,
  type LabelledRow,
  labelledPoints,
  pointRows,
  renderAnswer,
  splitByTokens,
} from "@whytrail/search/answer";
import { UserError } from "@whytrail/system";
import * as z from "zod";
import { count } from "../../output.ts";
import { defineTool, linesFooter, PAGING } from "../tool.ts";

const LINE_TOKENS = 250;

export const getEntryTool = defineTool({
  name: "get_entry",
  title: "Read one entry",
  description:
    "Read one entry whole: its decisions, rejected options, bugs, tests and files, and what replaced it. " +
    "Use it when `search` or `why` cut an entry short, or to learn the reasons for a commit.",
  input: {
    id: z
      .string()
      .trim()
      .min(1)
      .max(200)
      .describe("An entry's id, as `search` or `why` gave it, or a commit's SHA"),
    ...PAGING,
  },
  async run(cwd, { id, offset, max_tokens }) {
    const detail = await getEntry(cwd, id, { partial: true });
    if (!detail) throw new UserError("That id names no entry, or several. `search` and `why` give ids.");
    const lines = entryLines(detail);
    if (offset >= lines.length)
      throw new UserError(`The offset is past the entry's ${count(lines.length, "line")}.`);
    const frame: AnswerFrame = { lead: "", rest: linesFooter(lines.length, offset) };
    return renderAnswer(frame, itemsThatFit(frame, lines.slice(offset), max_tokens, String));
  },
});

function entryLines({ entry, ...linked }: EntryDetail): string[] {
  const { git, author, pull_request, changes } = entry;
  const others = (label: string, entries: (FoundEntry | undefined)[]): string[] =>
    entries.flatMap((other) => (other ? [`${label}: ${entryHeading(other)}`] : []));
  const rows: LabelledRow[] = [
    ...labelledPoints(entry).flatMap(pointRows),
    ["Summary", entry.summary],
    ...entry.tests.map(
      ({ command, result }): LabelledRow => ["Test", [command, result].filter(Boolean).join(": ")],
    ),
    ["Id", entry.context_id],
    ["Commit", git.commit_sha ?? ""],
    ["Branch", git.branch],
    ["Author", author?.name ?? ""],
    ["Pull request", String(pull_request?.url ?? pull_request?.number ?? "")],
    [changes.file_count ? `Files (some of ${changes.file_count})` : "Files", changes.files.join(", ")],
    ["Other fields", entry.extras ? JSON.stringify(entry.extras) : ""],
  ];
  return [
    entryHeading(entry),
    ...others(entry.status === "active" ? "Partly replaced by" : "Replaced by", linked.replacedBy),
    ...rows.flatMap(([label, text]) =>
      [...splitByTokens(escapeAsData(text), LINE_TOKENS)].map((piece, at) =>
        at === 0 ? `${label}: ${piece}` : `    …${piece}`,
      ),
    ),
    ...others("Supersedes", linked.supersedes),
    ...others("Reverts", linked.reverts),
    ...others("Squashed into", [linked.squashedInto]),
    ...others("Squashes", linked.squashed),
    ...others("Same commit", linked.sameCommit),
    ...others("Related", linked.related),
  ];
}
