import { isUtf8 } from "node:buffer";

export const MAX_LINE_BYTES = 4 * 1024 * 1024;

export type Chunks = AsyncIterable<Buffer> | Iterable<Buffer>;

/** The lines of a stream, a batch for each chunk. A line over the limit is never held, and comes as undefined. */
export async function* splitLines(chunks: Chunks): AsyncGenerator<(string | undefined)[]> {
  let parts: Buffer[] = [];
  let size = 0;
  const hold = (part: Buffer): void => {
    size += part.length;
    if (size <= MAX_LINE_BYTES) parts.push(part);
    else parts = [];
  };
  const take = (): string | undefined => {
    const bytes = parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
    const line = size > MAX_LINE_BYTES ? undefined : decodeLine(bytes);
    parts = [];
    size = 0;
    return line;
  };
  for await (const chunk of withoutUtf16(chunks)) {
    const lines: (string | undefined)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, start)) {
      hold(chunk.subarray(start, end));
      lines.push(take());
      start = end + 1;
    }
    if (start < chunk.length) hold(chunk.subarray(start));
    yield lines;
  }
  if (size > 0) yield [take()];
}

/** PowerShell's `>` writes UTF-16. */
async function* withoutUtf16(chunks: Chunks): AsyncGenerator<Buffer> {
  let head: Buffer | undefined = Buffer.alloc(0);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (let chunk of chunks) {
    if (head) {
      head = Buffer.concat([head, chunk]);
      if (head.length < 2) continue;
      const encoding = utf16Encoding(head);
      if (encoding) decoder = new TextDecoder(encoding);
      chunk = head;
      head = undefined;
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (head) yield head;
}

function utf16Encoding([first, second]: Buffer): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first === 0x7b && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second === 0x7b)) return "utf-16be";
  return undefined;
}

/** Windows tools write in the system's code page. Chinese has long runs of high bytes, and Western text has not. */
function decodeLine(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes("\uFFFD") || isUtf8(bytes)) return text;
  const isDamagedUtf8 = (text.match(/[\u0080-\uFFFC]/g)?.length ?? 0) > text.split("\uFFFD").length;
  if (isDamagedUtf8) return text;
  const isChinese = /[\x81-\xfe]{4}/.test(bytes.toString("latin1"));
  // Without `stream`, some versions of Node decode windows-1252 as Latin-1.
  return new TextDecoder(isChinese ? "gb18030" : "windows-1252").decode(bytes, { stream: true });
}
