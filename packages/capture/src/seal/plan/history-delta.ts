import { diffFolder, gitRecords, type ObjectStore, type TreeChange } from "@whytrail/git";
import {
  type ContextEntry,
  HISTORY_DIR,
  LARGE_FILE_BYTES,
  parseEntryLine,
  recordLines,
} from "@whytrail/history";

export interface HistoryLine {
  path: string;
  text: string;
  entry: ContextEntry | undefined;
}

/** How two states of the history differ as sets of lines. A line that only moved to another file is in neither list. */
export interface LineDelta {
  added: HistoryLine[];
  removed: HistoryLine[];
}

export interface FileVersions {
  path: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
}

export interface HistoryDelta extends LineDelta {
  /** Every changed file under `history/`, of any kind. */
  files: TreeChange[];
  /** Every line that the changed files held before. */
  earlier: ReadonlySet<string>;
}

export const isRecordFile = (path: string): boolean => path.endsWith(".jsonl");

export function lineDelta(files: readonly FileVersions[]): LineDelta & { earlier: Set<string> } {
  const side = (name: "before" | "after"): { path: string; text: string }[] =>
    files.flatMap((file) => recordLines(file[name]).map((text) => ({ path: file.path, text })));
  const [before, after] = [side("before"), side("after")];
  const [earlier, later] = [
    new Set(before.map((line) => line.text)),
    new Set(after.map((line) => line.text)),
  ];
  const parsed = (line: { path: string; text: string }): HistoryLine => ({
    ...line,
    entry: parseEntryLine(line.text),
  });
  return {
    added: after.filter((line) => !earlier.has(line.text)).map(parsed),
    removed: before.filter((line) => !later.has(line.text)).map(parsed),
    earlier,
  };
}

export async function historyDelta(
  store: ObjectStore,
  from: string | undefined,
  to: string,
): Promise<HistoryDelta> {
  const files = await diffFolder(store, HISTORY_DIR, from, to);
  const records = files.filter((file) => isRecordFile(file.path));
  const [old, next] = [
    new Set(records.map((file) => file.before?.oid)),
    new Set(records.map((file) => file.after?.oid)),
  ];
  const large = await largeBlobs(
    store,
    records.flatMap((file) => (!file.before && file.after ? [file.after.oid] : [])),
  );
  const read = (skipped: ReadonlySet<string>): Promise<FileVersions[]> =>
    Promise.all(
      records.map(async ({ path, before, after }) => ({
        path,
        // A large file that only moved, as when commits.jsonl becomes an archive, adds and removes nothing.
        before:
          before && !(large.has(before.oid) && next.has(before.oid))
            ? await store.read(before.oid)
            : undefined,
        after: after && !skipped.has(after.oid) ? await store.read(after.oid) : undefined,
      })),
    );
  // A large new file is an import. It matters only as the place where removed lines may have gone.
  let delta = lineDelta(await read(large));
  const moved = new Set([...large].filter((oid) => old.has(oid)));
  if (delta.removed.length > 0 && moved.size < large.size) delta = lineDelta(await read(moved));
  return { ...delta, files };
}

async function largeBlobs(store: ObjectStore, oids: readonly string[]): Promise<Set<string>> {
  if (oids.length === 0) return new Set();
  const args = ["cat-file", "--batch-check=%(objectname) %(objectsize)"];
  const rows = (await gitRecords(store.cwd, args, { input: `${oids.join("\n")}\n` })).map((row) =>
    row.split(" "),
  );
  return new Set(rows.flatMap(([oid = "", size]) => (Number(size) > LARGE_FILE_BYTES ? [oid] : [])));
}
