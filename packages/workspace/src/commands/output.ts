import { type Redactor, redactLines } from "@whytrail/redact";
import { printable } from "@whytrail/system";

const KEPT_BYTES = 1024 * 1024;
const HEAD = 8000;
const TAIL = 24_000;
const LONGEST_LINE = 2000;
/** Redacted with what is shown, so that a secret of many lines is known although the cut goes through it. */
const MARGIN = 64_000;
const LEFT_OUT = "[… output left out …]";

/** Keeps the first and the last megabyte of a stream. */
export function outputKeeper() {
  const head = Buffer.allocUnsafe(KEPT_BYTES);
  const ring = Buffer.allocUnsafe(KEPT_BYTES);
  let [inHead, pastHead] = [0, 0];
  return {
    write(chunk: Buffer): void {
      let at = chunk.copy(head, inHead);
      inHead += at;
      while (at < chunk.length) {
        const copied = chunk.copy(ring, pastHead % KEPT_BYTES, at);
        at += copied;
        pastHead += copied;
      }
    },
    /** One text, or two with a gap between. A line that a cut went through is dropped, as it may hold half a secret. */
    pieces(wasCutOff: boolean): string[] {
      const seam = pastHead % KEPT_BYTES;
      const parts =
        pastHead <= KEPT_BYTES
          ? [Buffer.concat([head.subarray(0, inHead), ring.subarray(0, pastHead)])]
          : [head, Buffer.concat([ring.subarray(seam), ring.subarray(0, seam)])];
      return parts.map((part, at) => {
        const from = at === 0 ? 0 : part.indexOf("\n") + 1 || part.length;
        const to = wasCutOff || at < parts.length - 1 ? part.lastIndexOf("\n") + 1 : part.length;
        return printable(part.toString("utf8", from, to).replace(/\r\n?/g, "\n"));
      });
    },
  };
}

/** The start and the end, redacted before they are cut. */
export function shownOutput(pieces: readonly string[], redactor: Redactor): string {
  const [first = "", last = first] = pieces;
  const isWhole = pieces.length === 1;
  if (isWhole && first.length <= HEAD + TAIL) return redactor.text(first).trimEnd();
  const headEnd = lineEnd(first, HEAD);
  const head = linesOf(first, 0, headEnd, redactor);
  const tailStart = Math.max(lineStart(last, last.length - TAIL), isWhole ? headEnd : 0);
  const tail = linesOf(last, tailStart, last.length, redactor);
  const gap = isWhole && tailStart === headEnd ? [] : [LEFT_OUT];
  return [...head, ...gap, ...tail].join("\n").trimEnd();
}

const lineStart = (text: string, at: number): number => (at <= 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);
const lineEnd = (text: string, at: number): number => text.indexOf("\n", at) + 1 || text.length;

function linesOf(text: string, from: number, to: number, redactor: Redactor): string[] {
  if (from >= to) return [];
  const start = lineStart(text, from - MARGIN);
  const skipped = text.slice(start, from).split("\n").length - 1;
  const wanted = text.slice(from, to).replace(/\n$/, "").split("\n").length;
  return redactLines(text.slice(start, lineEnd(text, to + MARGIN)), redactor)
    .slice(skipped, skipped + wanted)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)} […]` : line));
}
