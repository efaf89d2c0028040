import { once } from "node:events";
import { type FoundEntry, findEntries } from "@whytrail/search";
import { CLOSEST, NO_ANSWER } from "@whytrail/search/answer";
import type { ListOptions } from "../entries/options.ts";
import { progressLine } from "../entries/progress.ts";
import { buildQuery } from "../entries/query.ts";
import { tellUnreadable } from "../entries/unreadable.ts";
import { jsonText, tell } from "../output.ts";
import { entrySection } from "./markdown.ts";

const BATCH = 2000;

const FORMATS = {
  md: {
    start: "# Decisions\n",
    between: "",
    end: "",
    entry: (entry: FoundEntry) => `\n${entrySection(entry)}\n`,
  },
  json: {
    start: "[",
    between: ",",
    end: "\n]\n",
    entry: (entry: FoundEntry) => `\n${jsonText(entry)}`.replaceAll("\n", "\n  "),
  },
};

/** Holds one batch at a time, so that a history of any size fits in memory. */
export async function exportEntries(
  cwd: string,
  name: keyof typeof FORMATS,
  options: ListOptions,
  text: string,
): Promise<void> {
  const { limit = Number.POSITIVE_INFINITY } = options;
  const query = await buildQuery(cwd, options, text);
  const format = FORMATS[name];
  const { onProgress, clear } = progressLine();
  // A commit made during the export shifts the pages by one, which would repeat an entry.
  const written = new Set<string>();
  for (let offset = 0; ; offset += BATCH) {
    const asked = Math.min(BATCH, limit - offset);
    // By words alone, so that the same history gives the same document on every machine.
    const page = await findEntries(
      cwd,
      { ...query, offset, limit: asked },
      { onProgress, meaning: false },
    ).finally(clear);
    if (offset === 0) {
      tellUnreadable(page.unreadable);
      if (!page.answered && page.total > 0) tell(`${NO_ANSWER} ${CLOSEST}`);
      await write(format.start);
    }
    let chunk = "";
    for (const entry of page.entries) {
      if (written.has(entry.context_id)) continue;
      chunk += (written.size > 0 ? format.between : "") + format.entry(entry);
      written.add(entry.context_id);
    }
    await write(chunk);
    if (page.entries.length < asked || offset + asked >= limit) break;
  }
  await write(written.size > 0 ? format.end : format.end.trimStart());
  if (written.size === 0) tell("There are no entries to export.");
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
