import { type Chunks, streamLines } from "./lines.ts";
import { type NormalEntry, normaliseEntry } from "./normalise.ts";
import { RecordScanner, type Scanned } from "./scanner.ts";

export type HistoryItem = { file: string; line: number } & (NormalEntry | { reason: string });

/** A history file's records as they were written, in batches. Memory does not grow with the file. */
export async function* readRecords(chunks: Chunks, linesBefore = 0): AsyncGenerator<Scanned[]> {
  const scanner = new RecordScanner(linesBefore);
  for await (const lines of streamLines(chunks)) yield lines.flatMap((line) => scanner.push(line));
  yield scanner.end();
}

/** Every entry of a history file, whoever wrote it, and every line that cannot be read. Nothing is redacted. */
export async function* readHistory(file: string, chunks: Chunks): AsyncGenerator<HistoryItem> {
  for await (const batch of readRecords(chunks)) {
    for (const record of batch) {
      yield { file, line: record.line, ...("reason" in record ? record : normaliseEntry(record.fields)) };
    }
  }
}
