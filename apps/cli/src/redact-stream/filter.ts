import type { Redactor } from "@whytrail/redact";
import { type Encoding, NotText, TextReader, UserError } from "@whytrail/system";

/** Sizes, in characters. */
export interface StreamLimits {
  /** Input is redacted in pieces of about this size. */
  piece: number;
  /** How much text on each side of a cut is checked. No private key is longer. */
  margin: number;
  /** The most that is held while there is no place to cut. */
  held: number;
}

const MIB = 1024 * 1024;
const LIMITS: StreamLimits = { piece: 4 * MIB, margin: 32 * 1024, held: 128 * MIB };
const CUTS_TO_TRY = 8;
/** How much that was already written is looked at again, for a secret that two chunks share. */
const SPELLED_OUT_BEHIND = 1024;
const INPUT = "The input";

/** Redacted text, in the encoding that it came in. */
function encode(text: string, encoding: Encoding, redactor: Redactor): Buffer {
  if (encoding === "utf-8") return Buffer.from(text);
  const bytes = Buffer.from(text, "utf16le");
  if (encoding === "utf-16be") bytes.swap16();
  // Refuse a UTF-8 secret inside UTF-16 input: it decodes as other characters, so it would be written out unredacted.
  const stretches = (bytes.toString().match(/[^\0]{8,}/g) ?? []).join("\n\n");
  if (redactor.text(stretches) !== stretches) throw new NotText(INPUT);
  return bytes;
}

/**
 * A line end at which the text can be cut without changing what is redacted, or 0. Not every one will do: a secret
 * can span lines, or stand on the line after its name.
 */
function findCut(text: string, redactor: Redactor, margin: number): number {
  const redact = (start: number, end: number): string => redactor.text(text.slice(start, end));
  let before = text.length - margin;
  for (let tries = 0; tries < CUTS_TO_TRY && before > 0; tries++) {
    const at = text.lastIndexOf("\n", before);
    if (at < 0) break;
    const cut = at + 1;
    const [start, end] = [Math.max(0, cut - margin), cut + margin];
    if (redact(start, cut) + redact(cut, end) === redact(start, end)) return cut;
    before = at - margin / CUTS_TO_TRY;
  }
  return 0;
}

function tooLong(limits: StreamLimits, what: string): UserError {
  return new UserError(
    `The input has ${what} of over ${limits.held / MIB} MB. Split it, and redact the parts.`,
  );
}

const readRemainder = (reader: TextReader): string => reader.read(Buffer.alloc(0), { isLast: true });

/** Redacts a stream of any length as if it were one text. Throws `NotText` in place of a piece that is not text. */
export async function* redactTextStream(
  input: AsyncIterable<Buffer>,
  redactor: Redactor,
  limits = LIMITS,
): AsyncGenerator<Buffer> {
  const reader = new TextReader(INPUT, { keepsBom: true });
  const redact = (text: string): Buffer => encode(redactor.text(text), reader.encoding, redactor);
  let held = "";
  let due = limits.piece;
  for await (const chunk of input) {
    held += reader.read(chunk);
    if (held.length < due) continue;
    const cut = findCut(held, redactor, limits.margin);
    if (cut > 0) yield redact(held.slice(0, cut));
    held = held.slice(cut);
    if (held.length > limits.held) throw tooLong(limits, "a line");
    due = Math.min(Math.max(limits.piece, held.length * 2), limits.held + 1);
  }
  yield redact(held + readRemainder(reader));
}

/** UTF-16 without a BOM reads as records of one letter, in none of which a secret would be found. */
function refuseSpelledOut(records: string, redactor: Redactor): void {
  const joined = (records.match(/(?:[^\0]\0){6,4096}[^\0]?/g) ?? []).join("\n\n").replaceAll("\0", "");
  if (redactor.text(joined) !== joined) throw new NotText(INPUT);
}

/** Redacts each NUL-separated record by itself, and writes it as soon as it is complete. */
export async function* redactRecordStream(
  input: AsyncIterable<Buffer>,
  redactor: Redactor,
  limits = LIMITS,
): AsyncGenerator<Buffer> {
  const reader = new TextReader(INPUT, { keepsBom: true, allowsNul: true });
  let earlier = "";
  const redact = (text: string): Buffer => {
    refuseSpelledOut(earlier + text, redactor);
    earlier = (earlier + text).slice(-SPELLED_OUT_BEHIND);
    const records = text.split("\0").map((record) => redactor.text(record));
    return encode(records.join("\0"), reader.encoding, redactor);
  };
  let held = "";
  for await (const chunk of input) {
    const text = reader.read(chunk);
    const end = text.lastIndexOf("\0") + 1;
    if (end > 0) {
      yield redact(held + text.slice(0, end));
      held = "";
    }
    held += text.slice(end);
    if (held.length > limits.held) throw tooLong(limits, "a record");
  }
  yield redact(held + readRemainder(reader));
}
