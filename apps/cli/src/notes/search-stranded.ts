import { mayHaveStranded } from "@whytrail/capture";
import type { Findings } from "@whytrail/extract";
import { hasReason, saysWhy } from "@whytrail/history";
import { type EntryQuery, knownRepo, matchesQuery } from "@whytrail/search";
import { count, print, tell } from "../output.ts";
import { formatStranded } from "./format.ts";

const IS_OF_KIND = {
  decisions: ({ decisions }: Findings) => decisions.some(hasReason),
  bugs: ({ bugs }: Findings) => bugs.length > 0,
  reasons: saysWhy,
};

/** Adds the stranded notes that match to a search's results. JSON holds entries alone, so there they are counted. */
export async function showStranded(cwd: string, query: EntryQuery, json: boolean): Promise<boolean> {
  const { text, kind, limit, unfolded, ...filters } = query;
  const repo = await knownRepo(cwd);
  if (!text || Object.values(filters).some(Boolean) || !mayHaveStranded(repo)) return false;
  // Loaded late, since it brings the redactor, which a search does not otherwise need.
  const { listStranded } = await import("../search-lazy.ts");
  const notes = (await listStranded(repo)).filter(
    (note) => (!kind || IS_OF_KIND[kind](note.findings)) && matchesQuery(note.text, text),
  );
  if (notes.length === 0) return false;
  if (json) tell(`Also found: ${count(notes.length, "stranded note")}. \`whytrail show\` lists them.`);
  else print(formatStranded(notes.slice(-(limit ?? notes.length))));
  return true;
}
