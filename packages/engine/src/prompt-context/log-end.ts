import { open } from "node:fs/promises";
import { stripVTControlCharacters } from "node:util";
import { type Redactor, redactLines } from "@whytrail/redact";
import { decodeLossy, detectEncoding, tryDecodeText } from "@whytrail/system";
import { withheldText } from "./files.ts";

/** Extra bytes read before the cut, so that a secret which the cut would halve is still recognised. */
const BYTES_BEHIND = 64 * 1024;

/** The last lines of a file, redacted. The caller has checked that the file may be shared. */
export async function endOfFile(path: string, redactor: Redactor, maxBytes: number): Promise<string> {
  const text = tryDecodeText(await lastBytes(path, 2 * maxBytes + BYTES_BEHIND));
  return text === undefined ? withheldText("encoding") : endOfText(text, redactor, maxBytes);
}

/** The last lines of a program's output, of any length, redacted and without colours. */
export async function endOfStream(
  stream: AsyncIterable<Buffer>,
  redactor: Redactor,
  maxBytes: number,
): Promise<{ text: string; isCut: boolean }> {
  let [mark, end, from] = [Buffer.alloc(0), Buffer.alloc(0), 0];
  for await (const chunk of stream) {
    end = Buffer.concat([end, chunk]);
    if (from === 0) mark = end.subarray(0, 2);
    const surplus = evenSurplus(end.length, 2 * maxBytes + BYTES_BEHIND);
    [end, from] = [end.subarray(surplus), from + surplus];
  }
  const text = stripVTControlCharacters(decodeLossy(decodableEnd(mark, end, from)).replaceAll("\0", ""));
  if (from === 0 && Buffer.byteLength(text) <= maxBytes)
    return { text: redactor.text(text.replaceAll("\r\n", "\n")), isCut: false };
  return { text: endOfText(text, redactor, maxBytes), isCut: true };
}

function endOfText(text: string, redactor: Redactor, maxBytes: number): string {
  const lines = text.split(/\r?\n/);
  const redacted = redactLines(lines.join("\n"), redactor);
  // Counted before redaction, which could shrink the text so far that its first, partial line would be shown.
  let [from, bytes] = [lines.length, 0];
  while (from > 0 && bytes < maxBytes) bytes += Buffer.byteLength(lines[--from] ?? "") + 1;
  const end = Buffer.from(redacted.slice(from).join("\n")).subarray(-maxBytes).toString();
  const start = end.indexOf("\n") + 1;
  return end.slice(start).trim() ? end.slice(start) : end;
}

/** How many bytes to drop from the start. It is even, so as not to split the UTF-16 that PowerShell writes. */
const evenSurplus = (size: number, length: number): number => 2 * Math.floor(Math.max(0, size - length) / 2);

async function lastBytes(path: string, length: number): Promise<Buffer> {
  const file = await open(path);
  try {
    const from = evenSurplus((await file.stat()).size, length);
    const { buffer: mark } = await file.read(Buffer.alloc(2), 0, 2, 0);
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length + 1), 0, length + 1, from);
    return decodableEnd(mark, buffer.subarray(0, bytesRead), from);
  } finally {
    await file.close();
  }
}

/** `mark` is the text's first two bytes, put back if they are a byte order mark. */
function decodableEnd(mark: Buffer, end: Buffer, from: number): Buffer {
  if (from === 0) return end;
  const encoding = detectEncoding(mark);
  // The cut may have fallen within a character.
  if (encoding === "utf-8")
    return end.subarray(
      Math.max(
        0,
        end.findIndex((byte) => byte >> 6 !== 2),
      ),
    );
  const isSecondHalf = (end[encoding === "utf-16le" ? 1 : 0] ?? 0) >> 2 === 0xdc >> 2;
  return Buffer.concat([mark, end.subarray(isSecondHalf ? 2 : 0)]);
}
