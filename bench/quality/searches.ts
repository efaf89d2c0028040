import { type EntryPage, findEntries, turnMeaningOn } from "@whytrail/search";
import { TOP } from "./baselines.ts";
import { options } from "./each-clone.ts";

export type Search = (question: string) => Promise<EntryPage>;

/** whytrail's own searches of a clone, by name. This embeds the history. */
export async function searchesOf(dir: string): Promise<Record<string, Search>> {
  const byWords: Search = (text) => findEntries(dir, { text, limit: TOP }, { meaning: false });
  if (options.words) return { "words alone": byWords };
  await turnMeaningOn(dir, { model: options.model });
  const withMeaning: Search = async (text) => {
    const page = await findEntries(dir, { text, limit: TOP });
    const { used = true, why, left } = page.meaning ?? {};
    if (!used || left) throw new Error(`Search by meaning did not cover the history. ${why ?? ""}`);
    return page;
  };
  return { "with meaning": withMeaning, "words alone": byWords };
}
