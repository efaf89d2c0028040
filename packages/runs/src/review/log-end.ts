import { open } from "node:fs/promises";
import { decodeText } from "@whytrail/history";
import { redactLines } from "@whytrail/history/share";
import type { Redactor } from "@whytrail/redact";

/** Read before the cut too, so that a secret which it would halve is still known. */
const BYTES_BEHIND = 64 * 1024;

/** The last lines of a file, redacted. The caller has checked that the file may be shared. */
export async function endOfFile(path: string, redactor: Redactor, maxBytes: number): Promise<string> {
  const lines = (await lastBytes(path, 2 * maxBytes + BYTES_BEHIND)).split(/\r?\n/);
  const redacted = redactLines(lines.join("\n"), redactor);
  // Counted before redaction, which could shrink the text until its ragged start shows.
  let [from, bytes] = [lines.length, 0];
  while (from > 0 && bytes < maxBytes) bytes += Buffer.byteLength(lines[--from] ?? "") + 1;
  const end = Buffer.from(redacted.slice(from).join("\n")).subarray(-maxBytes).toString();
  const start = end.indexOf("\n") + 1;
  return end.slice(start).trim() ? end.slice(start) : end;
}

async function lastBytes(path: string, length: number): Promise<string> {
  const file = await open(path);
  try {
    // Even, and with the byte order mark put back, for the UTF-16 that PowerShell writes.
    const from = 2 * Math.floor(Math.max(0, (await file.stat()).size - length) / 2);
    const { buffer: mark } = await file.read(Buffer.alloc(2), 0, 2, 0);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length + 1), 0, length + 1, from);
    const isMarked = from > 0 && ["fffe", "feff"].includes(mark.toString("hex"));
    // Nor may UTF-8 begin within a character.
    const start =
      from > 0 && !isMarked
        ? Math.max(
            0,
            buffer.findIndex((byte) => byte >> 6 !== 2),
          )
        : 0;
    const text = decodeText(Buffer.concat([...(isMarked ? [mark] : []), buffer.subarray(start, bytesRead)]));
    return text.replaceAll("\0", "");
  } finally {
    await file.close();
  }
}
