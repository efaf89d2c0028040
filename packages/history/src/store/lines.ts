// History files are edited as bytes, a whole line at a time, so that lines we do not own stay exactly as they were.

const NEWLINE = 10;

/** A line's identity: its text without a BOM, a carriage return or padding. */
const trimmedText = (line: Buffer): string => line.toString().trim();

function* rawLines(content: Buffer): Generator<Buffer> {
  for (let start = 0; start < content.length; ) {
    const end = content.indexOf(NEWLINE, start) + 1 || content.length;
    yield content.subarray(start, end);
    start = end;
  }
}

const isRecord = (text: string): boolean => text.startsWith("{") && text.endsWith("}");

/** The lines that look like a whole record. */
export function recordLines(content: Buffer | undefined): string[] {
  return Array.from(content ? rawLines(content) : [], trimmedText).filter(isRecord);
}

export function isOnlyRecords(content: Buffer | undefined): boolean {
  return Array.from(content ? rawLines(content) : [], trimmedText).every((text) => !text || isRecord(text));
}

/** Without the records that `keep` refuses. Every other byte stays. */
export function filterRecords(content: Buffer, keep: (line: string) => boolean): Buffer {
  const isKept = (text: string): boolean => !isRecord(text) || keep(text);
  return Buffer.concat(Array.from(rawLines(content)).filter((line) => isKept(trimmedText(line))));
}

export function appendLines(content: Buffer | undefined, lines: readonly string[]): Buffer {
  const before = content ?? Buffer.alloc(0);
  if (lines.length === 0) return before;
  const gap = before.length > 0 && before.at(-1) !== NEWLINE ? "\n" : "";
  return Buffer.concat([before, Buffer.from(`${gap}${lines.join("\n")}\n`)]);
}

export function withoutLines(content: Buffer | undefined, lines: ReadonlySet<string>): Buffer {
  if (!content || lines.size === 0) return content ?? Buffer.alloc(0);
  return filterRecords(content, (line) => !lines.has(line));
}

/** `target` after the change from `before` to `after`, taken as sets of lines, which cannot conflict. */
export function replayLines(
  target: Buffer | undefined,
  before: Buffer | undefined,
  after: Buffer | undefined,
): Buffer {
  const [old, next, present] = [before, after, target].map((content) => new Set(recordLines(content)));
  const removed = [...(old ?? [])].filter((line) => !next?.has(line));
  const added = [...(next ?? [])].filter((line) => !old?.has(line) && !present?.has(line));
  return appendLines(withoutLines(target, new Set(removed)), added);
}
