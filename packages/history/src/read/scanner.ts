import { isDeeperThan, type JsonObject, parseObject, repairJson } from "./json.ts";
import { type DecodedLine, MAX_LINE_BYTES } from "./lines.ts";

export interface RawRecord {
  /** Where it starts, from 1. */
  line: number;
  text: string;
  fields: JsonObject;
}

/** The reason never quotes the line, which may hold a secret. */
export interface UnreadableRecord {
  line: number;
  reason: string;
  /** The file ends inside the record, so what is appended later may complete it. */
  endsEarly?: true;
}

export type Scanned = RawRecord | UnreadableRecord;

const ENDS_EARLY = "the file ends in the middle of a record";
const TOO_LONG = "over the limit of 4 MB";
const NOT_TEXT = "not UTF-8 text. Save the file as UTF-8";
const CUT_OFF = "the record is cut off";
const MAX_DEPTH = 64;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a crash leaves NULs, and DOS ends a file with ^Z
const BETWEEN_RECORDS = /[^\s,[\]\x00\x1a\x1e]/g;
const RECORD_START = /\{\s?"(?:schema_version|context_id|contextId|id|commit|timestamp|summary)"/g;

interface OpenRecord {
  line: number;
  indent: number;
  parts: string[];
  size: number;
  depth: number;
  inString: boolean;
}

/** Finds JSON records in lines: one a line, several on a line, or one over many. Damage costs only its own record. */
export class RecordScanner {
  #line: number;
  #open: OpenRecord | undefined;

  constructor(linesBefore = 0) {
    this.#line = linesBefore;
  }

  /** Takes the next line, and returns what it completed. */
  push(text: DecodedLine): Scanned[] {
    const line = ++this.#line;
    if (text === undefined) return [...this.#abandon(CUT_OFF), { line, reason: TOO_LONG }];
    if (text === null) return [...this.#abandon(CUT_OFF), { line, reason: NOT_TEXT }];
    if (CONFLICT_MARKER.test(text)) return [];
    const trimmed = text.trim();
    const indent = text.search(/\S/);
    const startsRecord = trimmed.startsWith("{") && indent <= (this.#open?.indent ?? indent);
    const found = startsRecord ? this.#abandon(CUT_OFF) : [];
    const fields = startsRecord && trimmed.endsWith("}") ? parseObject(trimmed) : undefined;
    if (fields) found.push(rejectIfTooDeep({ line, text: trimmed, fields }));
    else this.#scan(text.trimEnd(), indent, found);
    return found;
  }

  end(): Scanned[] {
    return this.#abandon(ENDS_EARLY, { endsEarly: true });
  }

  #scan(text: string, indent: number, found: Scanned[]): void {
    const line = this.#line;
    const before = found.length;
    for (let at = 0; at < text.length; ) {
      if (!this.#open) {
        BETWEEN_RECORDS.lastIndex = at;
        const next = BETWEEN_RECORDS.exec(text)?.index;
        if (next === undefined) return;
        at = text.indexOf("{", next);
        const isReported = found.length > before && "reason" in (found.at(-1) as Scanned);
        if (at !== next && !isReported) found.push({ line, reason: "not a JSON record" });
        if (at < 0) return;
        this.#open = { line, indent, parts: [], size: 0, depth: 0, inString: false };
      }
      const open = this.#open;
      const end = advance(open, text, at);
      open.size += end - at;
      if (open.size <= MAX_LINE_BYTES) open.parts.push(text.slice(at, end));
      at = end;
      if (open.depth > 0) return;
      this.#open = undefined;
      for (const record of parseRecord(open)) found.push(record);
    }
  }

  #abandon(reason: string, details?: Pick<UnreadableRecord, "endsEarly">): Scanned[] {
    const open = this.#open;
    this.#open = undefined;
    return open ? [{ line: open.line, reason, ...details }, ...recoverInnerRecords(open)] : [];
  }
}

/** Follows braces and strings from `from`, and returns where the record or the line ends. */
function advance(open: OpenRecord, text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const character = text[at];
    if (character === '"') open.inString = !open.inString;
    else if (open.inString) at += character === "\\" ? 1 : 0;
    else if (character === "{") open.depth++;
    else if (character === "}" && --open.depth === 0) return at + 1;
  }
  return text.length;
}

function parseRecord(open: OpenRecord): Scanned[] {
  const { line } = open;
  if (open.size > MAX_LINE_BYTES) return [{ line, reason: TOO_LONG }];
  const text = open.parts.join("\n");
  const fields = parseObject(text) ?? parseObject(repairJson(text));
  if (fields) return [rejectIfTooDeep({ line, text, fields })];
  return [{ line, reason: text.includes("\0") ? NOT_TEXT : "not valid JSON" }, ...recoverInnerRecords(open)];
}

/** Recovers whole records from inside a broken one: one appended to its line, and indented ones below it. */
function recoverInnerRecords({ line, parts }: OpenRecord): Scanned[] {
  const whole = (text: string, at: number): Scanned[] => {
    const fields = text.includes('"summary"') ? parseObject(text) : undefined;
    return fields && "summary" in fields ? [rejectIfTooDeep({ line: line + at, text, fields })] : [];
  };
  const [first = "", ...below] = parts;
  const starts = [...first.matchAll(RECORD_START)].filter(({ index }) => index > 0).slice(-4);
  return [
    ...starts.flatMap(({ index }) => whole(first.slice(index), 0)),
    ...below.flatMap((text, at) => whole(text.trim().replace(/,$/, ""), at + 1)),
  ];
}

function rejectIfTooDeep(record: RawRecord): Scanned {
  const isTooDeep = isDeeperThan(record.fields, MAX_DEPTH);
  return isTooDeep ? { line: record.line, reason: `nested over ${MAX_DEPTH} levels deep` } : record;
}
