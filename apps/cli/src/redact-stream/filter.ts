import type { Redactor } from "@whytrail/redact";
import { UserError } from "@whytrail/system";
import { decodeBytes, type Encoding, encodeBytes, encodingOf } from "./bytes.ts";

export interface FilterLimits {
  /** Input is redacted in pieces of about this size. */
  piece: number;
  /** How much text on each side of a cut is checked. No private key is longer. */
  margin: number;
  /** The most that is held while there is no place to cut. */
  held: number;
}

const MIB = 1024 * 1024;
const LIMITS: FilterLimits = { piece: 4 * MIB, margin: 32 * 1024, held: 128 * MIB };
const NUL = Buffer.from([0]);
const CUTS_TO_TRY = 8;

function redactBytes(bytes: Buffer, encoding: Encoding, redactor: Redactor): Buffer {
  const whole = bytes.length - (bytes.length % encoding.newline.length);
  const text = encoding.decode(bytes.subarray(0, whole));
  const redacted = redactor.text(text);
  return redacted === text ? bytes : Buffer.concat([encoding.encode(redacted), bytes.subarray(whole)]);
}

/** A line end where cutting changes nothing. A secret can span lines, or stand on the line after its name. */
function findCut(bytes: Buffer, encoding: Encoding, redactor: Redactor, margin: number): number {
  const { newline } = encoding;
  const redact = (start: number, end: number): Buffer =>
    redactBytes(bytes.subarray(start, end), encoding, redactor);
  let before = bytes.length - margin;
  for (let tries = 0; tries < CUTS_TO_TRY && before > 0; tries++) {
    const at = bytes.lastIndexOf(newline, before);
    if (at < 0) break;
    const cut = at + newline.length;
    const [start, end] = [Math.max(0, cut - margin), cut + margin];
    const aligned = at % newline.length === 0;
    if (aligned && Buffer.concat([redact(start, cut), redact(cut, end)]).equals(redact(start, end)))
      return cut;
    before = at - margin / CUTS_TO_TRY;
  }
  return 0;
}

function tooLong(limits: FilterLimits, what: string): UserError {
  return new UserError(
    `The input has ${what} of over ${limits.held / MIB} MB. Split it, and redact the parts.`,
  );
}

/** Redacts a stream of any length as if it were one text. */
export async function* filterText(
  input: AsyncIterable<Buffer>,
  redactor: Redactor,
  limits = LIMITS,
): AsyncGenerator<Buffer> {
  let held: Buffer[] = [];
  let size = 0;
  let due = limits.piece;
  let encoding: Encoding | undefined;
  for await (const chunk of input) {
    held.push(chunk);
    size += chunk.length;
    if (size < due) continue;
    const bytes = Buffer.concat(held);
    encoding ??= encodingOf(bytes);
    const cut = findCut(bytes, encoding, redactor, limits.margin);
    if (cut > 0) yield redactBytes(bytes.subarray(0, cut), encoding, redactor);
    held = [bytes.subarray(cut)];
    size -= cut;
    if (size > limits.held) throw tooLong(limits, "a line");
    due = Math.min(Math.max(limits.piece, size * 2), limits.held + 1);
  }
  const rest = Buffer.concat(held);
  yield redactBytes(rest, encoding ?? encodingOf(rest), redactor);
}

/** Redacts each NUL-separated record by itself, and writes it as soon as it is complete. */
export async function* filterRecords(
  input: AsyncIterable<Buffer>,
  redactor: Redactor,
  limits = LIMITS,
): AsyncGenerator<Buffer> {
  const redact = (bytes: Buffer): Buffer =>
    encodeBytes(
      decodeBytes(bytes)
        .split("\0")
        .map((record) => redactor.text(record))
        .join("\0"),
    );
  let held: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    const end = chunk.lastIndexOf(NUL) + 1;
    if (end > 0) {
      yield redact(Buffer.concat([...held, chunk.subarray(0, end)]));
      held = [];
      size = 0;
    }
    held.push(chunk.subarray(end));
    size += chunk.length - end;
    if (size > limits.held) throw tooLong(limits, "a record");
  }
  yield redact(Buffer.concat(held));
}
