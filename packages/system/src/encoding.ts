import { isUtf8 } from "node:buffer";
import { decodeText } from "./files.ts";

/** A log's text. Windows PowerShell's `>>` appends UTF-16 to a file of any encoding, so one log may hold both. */
export function decodeLog(bytes: Buffer): string {
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return decodeText(bytes);
  const parts: string[] = [];
  let rest = bytes;
  for (let end = rest.indexOf("\n\0"); end >= 0; end = rest.indexOf("\n\0")) {
    const start = wideLineStart(rest.subarray(0, end + 2));
    parts.push(decodeNarrow(rest.subarray(0, start)), rest.toString("utf16le", start, end + 2));
    rest = rest.subarray(end + 2);
  }
  const endsWide =
    (rest[0] === 0xff && rest[1] === 0xfe) || rest[1] === 0 || (parts.length > 0 && !isUtf8(rest));
  parts.push(endsWide && rest.length % 2 === 0 ? rest.toString("utf16le") : decodeNarrow(rest));
  return parts.join("").replaceAll("\ufeff", "");
}

/** Where UTF-16 begins, in bytes that end with one line of it. Whole lines of UTF-8 may come first. */
function wideLineStart(bytes: Buffer): number {
  const firstZero = bytes.indexOf(0);
  let start = firstZero;
  // A character such as 上 holds the byte of a line feed, but leaves an odd number of bytes after it.
  for (let tries = 0; tries < 16 && start > 0; tries++) {
    start = start < 2 ? 0 : bytes.lastIndexOf(10, start - 2) + 1;
    if ((bytes.length - start) % 2 === 0 && isUtf8(bytes.subarray(0, start))) return start;
  }
  return Math.max(0, firstZero - 1 + ((bytes.length - firstZero + 1) % 2));
}

function decodeNarrow(bytes: Buffer): string {
  if (isUtf8(bytes)) return decodeText(bytes);
  const lines = bytes.toString("latin1").split("\n");
  return lines.map((line) => decodeLine(Buffer.from(line, "latin1"))).join("\n");
}

/** A Windows code page: Chinese where the high bytes come in runs, and Western where they stand alone. */
function decodeLine(line: Buffer): string {
  if (isUtf8(line)) return decodeText(line);
  const isChinese = /[\x81-\xfe]{4}/.test(line.toString("latin1"));
  return new TextDecoder(isChinese ? "gb18030" : "windows-1252").decode(line);
}
