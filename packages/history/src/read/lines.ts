import { detectEncoding, tryDecodeText } from "@whytrail/system";

export const MAX_LINE_BYTES = 4 * 1024 * 1024;

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** Undefined for a line over the limit, which is never held, and null for one that is not text. */
export type DecodedLine = string | undefined | null;

const LINE_FEEDS = { "utf-8": [10], "utf-16le": [10, 0], "utf-16be": [0, 10] };

/** The lines of a stream, a batch for each chunk. Each is decoded by itself, so a bad byte costs only its own line. */
export async function* streamLines(chunks: Chunks): AsyncGenerator<DecodedLine[]> {
  let parts: Buffer[] = [];
  let size = 0;
  /** The byte order mark of a UTF-16 file, put before each line to decode it. Empty for UTF-8. */
  let bom: Buffer | undefined;
  let lineFeed = Buffer.from(LINE_FEEDS["utf-8"]);
  /** Half of a BOM or of a UTF-16 unit. */
  let half: Buffer = Buffer.alloc(0);
  const hold = (part: Buffer): void => {
    size += part.length;
    if (size <= MAX_LINE_BYTES) parts.push(part);
    else parts = [];
  };
  const take = (): DecodedLine => {
    const bytes = bom?.length || parts.length !== 1 ? Buffer.concat(bom ? [bom, ...parts] : parts) : parts[0];
    // A crash leaves NULs between records.
    const line =
      size > MAX_LINE_BYTES ? undefined : (tryDecodeText(bytes as Buffer, { allowsNul: true }) ?? null);
    parts = [];
    size = 0;
    return line;
  };
  for await (let chunk of chunks) {
    if (half.length > 0) chunk = Buffer.concat([half, chunk]);
    if (!bom && chunk.length >= 2) {
      lineFeed = Buffer.from(LINE_FEEDS[detectEncoding(chunk)]);
      bom = Buffer.from(chunk.subarray(0, lineFeed.length === 2 ? 2 : 0));
      chunk = chunk.subarray(bom.length);
    }
    const whole = bom ? chunk.length - (chunk.length % lineFeed.length) : 0;
    half = Buffer.from(chunk.subarray(whole));
    chunk = chunk.subarray(0, whole);
    const lines: DecodedLine[] = [];
    let start = 0;
    for (let end = chunk.indexOf(lineFeed); end >= 0; end = chunk.indexOf(lineFeed, end + 1)) {
      if (end % lineFeed.length !== 0) continue;
      hold(chunk.subarray(start, end));
      lines.push(take());
      start = end + lineFeed.length;
    }
    if (start < chunk.length) hold(chunk.subarray(start));
    yield lines;
  }
  if (half.length > 0) hold(half);
  const last = Buffer.concat(parts);
  // A commit appends its entry as UTF-8 and changes no earlier byte, also in a file that was saved as UTF-16.
  if (bom?.length && last.toString("latin1", last.length - 2) === "}\n") {
    const appendedAt = 2 * Math.ceil((last.lastIndexOf(0) + 1) / 2);
    parts = [last.subarray(0, appendedAt)];
    if (appendedAt > 0) yield [take()];
    yield* streamLines([last.subarray(appendedAt)]);
  } else if (size > 0) yield [take()];
}
