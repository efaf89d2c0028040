import { counted } from "@whytrail/system/wording";
import { shortSha } from "../answer/names.ts";
import type { Db } from "../db/open.ts";
import type { doubts } from "../db/schema.ts";
import type { NeedsReview } from "../types.ts";

export type DoubtRow = typeof doubts.$inferSelect;

/** Gives the unsettled doubts about the decisions of the entry in a row. A squash's part shares those of the squash. */
export function doubtFinder({ $client: client }: Db): (entry: number) => DoubtRow[] {
  const find = client.prepare<[number], DoubtRow>(`select * from doubts
    where entry = (select coalesce(under, id) from entries where id = ?) and open order by rowid`);
  return (entry) => find.all(entry);
}

/** Undefined when there is no doubt. */
export function needsReview([first, ...others]: readonly DoubtRow[]): NeedsReview | undefined {
  if (!first) return undefined;
  const { kind, path, line, option, sha } = first;
  const place = `${path}${line ? `:${line}` : ""}${sha ? ` (commit ${shortSha(sha)})` : ""}`;
  const what = {
    rejected: `${option}, which it rejected, has come in at ${place}`,
    undone: `Its lines were undone at ${place}`,
    returned: `What it reverted has returned at ${place}`,
    gone: `The code that it brought is gone from ${place}`,
  }[kind];
  const more = others.length > 0 ? `, with ${counted(others.length, "more conflict")}` : "";
  return { why: `${what}${more}.`, kind, path, ...(line && { line }), ...(sha && { commit: sha }) };
}
