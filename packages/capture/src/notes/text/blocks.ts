import { FENCE, readLabel, splitLines } from "@whytrail/extract";
import { fingerprint } from "../fingerprint.ts";
import type { NoteSource } from "../types.ts";

/** One note as it stands in session.log, not yet redacted. */
export interface NoteBlock {
  id: string;
  /** The header and the text, with `\n` line ends. */
  raw: string;
  time: string;
  text: string;
  source?: NoteSource;
}

const TIMED =
  /^ {0,3}#{1,6} {0,3}\[?(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ](\d\d?):(\d\d)(:\d\d(?:[.,]\d{1,9})?)?(?: ?(Z|UTC|[+-]\d\d:?\d\d))?)?\]?(?![\w:])[ \t:：|–—-]*/;
// On the header's line, where no text of a note can stand.
const SOURCE = /^<!-- source: (run|model) -->(?=\n|$)/;
const HEADING = /^#{1,2} +\S/;
const ESCAPABLE = /^\\* {0,3}#/;
const FILE_TITLE = /^# (?:session(?:[ .]log| notes)?|notes|会话日志|会话记录)(?: ?[:：(–—-].{0,100})?$/i;

// biome-ignore lint/suspicious/noControlCharactersInRegex: pasted terminal output holds colour codes
const INVISIBLE = /\x1b\[[0-9;]{0,40}m|[\0\ufeff]/g;

export function plainLines(text: string): string[] {
  return splitLines(text.replace(INVISIBLE, "")).map((line) => line.trimEnd());
}

/** Cuts session.log into notes: at each heading with a time, and at any other `#` or `##` heading that is no label. */
export function readBlocks(log: string): NoteBlock[] {
  const groups: string[][] = [[]];
  let inFence = false;
  let awaitsText = false;
  for (const line of plainLines(log)) {
    const timed = TIMED.exec(line);
    if (timed || (!inFence && !awaitsText && HEADING.test(line) && !readLabel(line))) {
      groups.push([]);
      inFence = false;
    }
    if (FENCE.test(line)) inFence = !inFence;
    if (line.trim()) awaitsText = timed !== null && line.slice(timed[0].length).replace(SOURCE, "") === "";
    groups.at(-1)?.push(line);
  }
  const seen = new Map<string, number>();
  return groups.flatMap((lines) => {
    const raw = lines.join("\n").replace(/^\n+/, "").trimEnd();
    const note = readHeader(raw);
    if (!note.text || FILE_TITLE.test(raw)) return [];
    const key = `${fingerprint(raw)}-${raw.length}`;
    const copies = seen.get(key) ?? 0;
    seen.set(key, copies + 1);
    return [{ id: copies ? `${key}-${copies}` : key, raw, ...note }];
  });
}

function readHeader(raw: string): Pick<NoteBlock, "time" | "text" | "source"> {
  const header = TIMED.exec(raw);
  const rest = raw.slice(header?.[0].length ?? 0);
  const mark = header && SOURCE.exec(rest);
  const lines = rest.slice(mark?.[0].length ?? 0).split("\n");
  const text = lines
    .map((line) => (line.startsWith("\\") && ESCAPABLE.test(line) ? line.slice(1) : line))
    .join("\n");
  return {
    time: header ? isoTime(header) : "",
    text: text.replace(/^\n+/, ""),
    ...(mark && { source: mark[1] as NoteSource }),
  };
}

function isoTime([
  ,
  year,
  month,
  day,
  hour,
  minute = "00",
  second = ":00",
  zone = "",
]: RegExpExecArray): string {
  const two = (digits = "0"): string => digits.padStart(2, "0");
  const offset = zone === "UTC" ? "Z" : zone.replace(/(\d\d)(\d\d)/, "$1:$2");
  const date = new Date(
    `${year}-${two(month)}-${two(day)}T${two(hour)}:${minute}${second.replace(",", ".")}${offset}`,
  );
  return Number.isNaN(date.getTime()) ? "" : date.toISOString();
}

/** A note as session.log holds it. A backslash keeps a `#` line of its text from starting another note. */
export function formatBlock(time: string, text: string, source?: NoteSource): string {
  const lines = splitLines(text).map((line) => (ESCAPABLE.test(line) ? `\\${line}` : line));
  return `## ${time}${source ? ` <!-- source: ${source} -->` : ""}\n${lines.join("\n")}\n\n`;
}

/** A log of these notes. One without a time gets a header, since it could join the note before it. */
export function formatLog(blocks: readonly NoteBlock[], now: string): string {
  return blocks
    .map((block, at) =>
      at === 0 || TIMED.test(block.raw) || startsNote(block, blocks[at - 1])
        ? `${block.raw}\n\n`
        : formatBlock(now, block.text),
    )
    .join("");
}

function startsNote(block: NoteBlock, previous: NoteBlock | undefined): boolean {
  return readBlocks(`${previous?.raw}\n\n${block.raw}`).length === 2;
}

/** Takes the notes with these ids out. Text that has since been added to the end of one of them stays. */
export function withoutBlocks(
  blocks: readonly NoteBlock[],
  ids: readonly string[],
): { kept: NoteBlock[]; removed: Set<string> } {
  const wanted = new Set(ids);
  const present = new Set(blocks.map((block) => block.id));
  const missing = ids.filter((id) => !present.has(id));
  const removed = new Set(ids.filter((id) => present.has(id)));
  const kept = blocks.flatMap((block) => {
    if (wanted.has(block.id)) return [];
    const grown = missing.find((id) => !removed.has(id) && startsWithNote(block.raw, id));
    if (!grown) return [block];
    removed.add(grown);
    return readBlocks(block.raw.slice(Number(grown.split("-")[1])));
  });
  return { kept, removed };
}

function startsWithNote(raw: string, id: string): boolean {
  const [print, length] = id.split("-");
  return raw.charAt(Number(length)) === "\n" && fingerprint(raw.slice(0, Number(length))) === print;
}
