import { isUtf8 } from "node:buffer";

// A byte that is not UTF-8 travels as the lone surrogate U+DC00 + byte, which no UTF-8 decodes to.
const ESCAPE = 0xdc00;
const ESCAPED = /((?<![\ud800-\udbff])[\udc80-\udcff]+)/;

/** The length of the well-formed UTF-8 sequence at `at`, or 0. */
function sequenceLength(bytes: Buffer, at: number): number {
  const first = bytes[at] ?? 0;
  if (first < 0x80) return 1;
  const length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
  if (first < 0xc2 || ((bytes[at + 1] ?? 0) & 0xc0) !== 0x80) return 0;
  return isUtf8(bytes.subarray(at, at + length)) ? length : 0;
}

/** Text that `encodeBytes` turns back into exactly these bytes, whatever they are. */
export function decodeBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString("utf8");
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < bytes.length; ) {
    const length = sequenceLength(bytes, at);
    if (length === 0) {
      parts.push(bytes.toString("utf8", start, at) + String.fromCharCode(ESCAPE + (bytes[at] ?? 0)));
      start = at + 1;
    }
    at += length || 1;
  }
  return parts.join("") + bytes.toString("utf8", start);
}

export function encodeBytes(text: string): Buffer {
  const parts = text.split(ESCAPED);
  if (parts.length === 1) return Buffer.from(text);
  const bytes = Buffer.alloc(Buffer.byteLength(text));
  let length = 0;
  // Latin-1 keeps the low byte of each code unit.
  for (const [index, part] of parts.entries())
    length += bytes.write(part, length, index % 2 ? "latin1" : "utf8");
  return bytes.subarray(0, length);
}

export interface Encoding {
  /** The bytes of a line feed. */
  newline: Buffer;
  decode(bytes: Buffer): string;
  encode(text: string): Buffer;
}

const BYTES: Encoding = { newline: Buffer.from([10]), decode: decodeBytes, encode: encodeBytes };
const UTF16_LE: Encoding = {
  newline: Buffer.from([10, 0]),
  decode: (bytes) => bytes.toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le"),
};
const UTF16_BE: Encoding = {
  newline: Buffer.from([0, 10]),
  decode: (bytes) => Buffer.from(bytes).swap16().toString("utf16le"),
  encode: (text) => Buffer.from(text, "utf16le").swap16(),
};

/** Windows PowerShell redirects to UTF-16 with a byte order mark. Read as bytes, its secrets would pass unseen. */
export function encodingOf(start: Buffer): Encoding {
  if (start[0] === 0xff && start[1] === 0xfe && (start[2] === 0) !== (start[3] === 0)) return UTF16_LE;
  if (start[0] === 0xff && start[1] === 0xfe && start.includes(UTF16_LE.newline)) return UTF16_LE;
  const bigEndian =
    start[0] === 0xfe && start[1] === 0xff && (start[2] === 0 || start.includes(UTF16_BE.newline));
  return bigEndian ? UTF16_BE : BYTES;
}
