import { type Repo, UserError } from "@whytrail/git";
import { COMMITS_FILE, FORGOTTEN_DIR, TABLE_FILE } from "../paths.ts";
import { recordId } from "../read/entry.ts";
import { type RawRecord, readRecords } from "../read/index.ts";
import { carriedFolder } from "../store/carried.ts";
import { isFileName } from "../store/layout.ts";
import { leftoverFolder } from "../store/leftovers.ts";
import { withoutLines } from "../store/lines.ts";
import { pendingFolder } from "../store/pending.ts";
import { entryOf, idOf } from "../store/record.ts";
import type { RecordFolder } from "../store/records.ts";
import { withHistory } from "./session.ts";
import { recordFiles, WorkTreeHistory } from "./work-tree.ts";

/** Deletes every revision of an entry, and stages that with a tombstone, which hides any copy that a merge brings. */
export function forgetEntry(repo: Repo, contextId: string): Promise<{ files: string[] }> {
  const id = contextId.toLowerCase();
  if (!isFileName(id)) throw new UserError("This entry's id cannot name a file. Delete its line by hand.");
  return withHistory(repo, async (context) => {
    const files = new WorkTreeHistory(context);
    const history = files.read(COMMITS_FILE);
    const tombstone = { schema_version: "1.0.0", context_id: id, forgotten_at: context.now.toISOString() };
    files.write(`${FORGOTTEN_DIR}/${id}.json`, Buffer.from(`${JSON.stringify(tombstone)}\n`));
    for (const path of recordFiles(repo)) {
      const content = files.read(path) ?? Buffer.alloc(0);
      const records = await recordsOf(content, id);
      if (records.length === 0) continue;
      const rest = withoutRecords(content, records);
      files.write(path, rest.length > 0 || path === COMMITS_FILE ? rest : undefined);
    }
    if (files.touched.includes(COMMITS_FILE))
      files.renderTable({ earlier: { table: files.read(TABLE_FILE), history } });
    forgetLocally(repo, id);
    await files.stage();
    return { files: files.touched };
  });
}

async function recordsOf(content: Buffer, id: string): Promise<RawRecord[]> {
  const found: RawRecord[] = [];
  for await (const batch of readRecords([content])) {
    for (const record of batch) {
      if ("fields" in record && recordId(record.fields).toLowerCase() === id) found.push(record);
    }
  }
  return found;
}

function withoutRecords(content: Buffer, records: readonly RawRecord[]): Buffer {
  let rest = withoutLines(content, new Set(records.map((record) => record.text))).toString("latin1");
  // A record may also share a line with another, or span several.
  for (const { text } of records) {
    const bytes = Buffer.from(text).toString("latin1");
    rest = rest.replaceAll(bytes, "").replaceAll(bytes.replaceAll("\n", "\r\n"), "");
  }
  return Buffer.from(rest, "latin1");
}

function forgetLocally(repo: Repo, id: string): void {
  const isOther = (line: string): boolean => {
    const entry = entryOf(line);
    return !entry || idOf(entry) !== id;
  };
  const prune = <T extends { name: string; lines: string[] }>(folder: RecordFolder<T>): void => {
    for (const record of folder.read(repo).records.filter(({ lines }) => !lines.every(isOther))) {
      const lines = record.lines.filter(isOther);
      if (lines.length > 0) folder.save(repo, { ...record, lines });
      else folder.remove(repo, record.name);
    }
  };
  prune(pendingFolder);
  prune(leftoverFolder);
  prune(carriedFolder);
}
