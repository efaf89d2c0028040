import { isUtf8 } from "node:buffer";
import { decodeText } from "../files.ts";

/** A log's text, whichever editors and shells wrote its parts. */
export function decodeLog(bytes: Buffer): string {
  const hasMark = (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff);
  if (hasMark) return decodeText(bytes);
  // Windows PowerShell's `>>` appends UTF-16, with no mark, to a file of any encoding.
  const wideEnd = bytes.lastIndexOf("\r\0\n\0", undefined, "latin1");
  if (wideEnd < 0) return decodeNarrow(bytes);
  const firstZero = bytes.indexOf(0);
  let start = firstZero < 2 ? 0 : bytes.lastIndexOf(10, firstZero - 2) + 1;
  if ((wideEnd - start) % 2 !== 0) start = firstZero - 1;
  const wide = bytes.toString("utf16le", start, wideEnd + 4);
  return decodeNarrow(bytes.subarray(0, start)) + wide + decodeNarrow(bytes.subarray(wideEnd + 4));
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
