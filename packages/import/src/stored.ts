import { createReadStream } from "node:fs";
import { join } from "node:path";
import { isSameEntry } from "@whytrail/entry-builder";
import type { Repo } from "@whytrail/git";
import {
  type ContextEntry,
  listHistoryFiles,
  listPending,
  lowerCaseId,
  type NormalEntry,
  normaliseEntry,
  readHistory,
  revisionTime,
} from "@whytrail/history";

/** Every revision of every entry, in the history files or pending. None is kept, so memory does not grow. */
export async function* everyRevision(repo: Repo): AsyncGenerator<NormalEntry> {
  for (const path of listHistoryFiles(repo)) {
    for await (const item of readHistory(path, createReadStream(join(repo.root, path)))) {
      if ("entry" in item) yield item;
    }
  }
  for (const { name, lines } of listPending(repo)) {
    for await (const item of readHistory(name, [Buffer.from(lines.join("\n"))])) {
      if ("entry" in item) yield item;
    }
  }
}

/** The newest revision of each wanted entry, by its id in lower case. */
export async function latestRevisions(
  repo: Repo,
  isWanted: (entry: ContextEntry) => boolean,
): Promise<Map<string, NormalEntry>> {
  const latest = new Map<string, NormalEntry>();
  for await (const item of everyRevision(repo)) {
    if (!isWanted(item.entry)) continue;
    const known = latest.get(lowerCaseId(item.entry));
    if (!known || revisionTime(item.entry) > revisionTime(known.entry))
      latest.set(lowerCaseId(item.entry), item);
  }
  return latest;
}

/** Whether the reader would give `entry` back as `stored`, but for the date of its revision. */
export function isStoredAs(entry: ContextEntry, stored: NormalEntry): boolean {
  const read = normaliseEntry({ ...entry });
  const content = (item: NormalEntry): ContextEntry => ({ ...item.extras, ...item.entry, revised_at: "" });
  return "entry" in read && isSameEntry(content(read), content(stored));
}
