import { eachMatch, lastSpansWithin, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";

/** A cell of a table, and the header of its column. */
export interface Cell extends Span {
  header: Span;
}

const BARS = /\|\|?|[│┃║]/g;
const SPACES = /(?<=\S) {2,}(?=\S)/g;
// Markdown and drawn tables, TSV, HTML, aligned columns, CSV or the lists of an SQL INSERT, and `user:password`.
// A quoted field of CSV is matched only to be passed over.
const DIVIDERS = [BARS, /\t/g, /<\/t[hd]> ?<t[hd]>/g, SPACES, /"[^"]*"|;/g, /"[^"]*"|,/g, /(?<=\w):(?=\S)/g];
const RULE = /^[\s|+:=\u2500-\u257f-]*$|^ ?VALUES ?$/i;
const LONGEST_ROW = 2000;
const HEADING = /^[^=:{}\d]{0,40}(?:\d[^=:{}\d]{0,30})?:?$/;

interface Header {
  divider: RegExp;
  cells: Span[];
}

function splitCells(text: string, row: Span, divider: RegExp): Span[] {
  const cells: Span[] = [];
  let start = row.start;
  eachMatch(divider, text.slice(row.start, row.end), (match) => {
    if (match[0].startsWith('"')) return undefined;
    cells.push({ start, end: row.start + match.index });
    start = row.start + matchEnd(match);
    return undefined;
  });
  return [...cells, { start, end: row.end }];
}

function readHeader(text: string, row: Span): Header | undefined {
  for (const divider of DIVIDERS) {
    const cells = splitCells(text, row, divider);
    if (cells.length < 2) continue;
    const labels = cells.map(({ start, end }) => text.slice(start, end).trim());
    // A spreadsheet pads its title with empty cells.
    const isTitle = divider !== BARS && labels.slice(1).every((label) => label === "");
    return !isTitle && labels.every((label) => HEADING.test(label)) ? { divider, cells } : undefined;
  }
  return undefined;
}

/** The lines of a text. The names and each list of values of an SQL INSERT count as a line. */
function splitRows(text: string): Span[] {
  const rows: Span[] = [];
  eachMatch(/[^\r\n]+|\n(?=\r?\n)/g, text, (line) => {
    const isInsert = /^\s{0,9}(?:insert into|values|\((?:\d{1,9}, ?)?')/i.test(line[0]);
    if (!isInsert) rows.push({ start: line.index, end: matchEnd(line) });
    for (const list of isInsert ? line[0].matchAll(/\((?:[^()]|\(\)){1,2000}\)/g) : [])
      rows.push({ start: line.index + list.index + 1, end: line.index + matchEnd(list) - 1 });
    return undefined;
  });
  return rows;
}

/** A row with empty cells, or with spaces in one, still lines up with its header. */
function alignedHeader({ cells }: Header, offset: number): Span | undefined {
  const first = cells[0]?.start ?? 0;
  return cells.find(({ start }) => start - first === offset);
}

/** The cells of a row that has a word at the start of each column. The widest cell may leave only one space. */
function cellsUnder(text: string, row: Span, { divider, cells }: Header): Span[] | undefined {
  const shift = row.start - (cells[0]?.start ?? 0);
  if (divider !== SPACES || (cells.at(-1)?.start ?? 0) + shift >= row.end) return undefined;
  const starts = cells.map(({ start }) => start + shift);
  if (!starts.slice(1).every((at) => text[at - 1] === " " && text[at] !== " ")) return undefined;
  return starts.map((start, column) => ({
    start,
    end: start + text.slice(start, starts[column + 1] ?? row.end).trimEnd().length,
  }));
}

/** The cell that holds all of `value`. */
export function cellAround(cells: readonly Cell[], value: Span): Cell | undefined {
  return lastSpansWithin(cells, { start: 0, end: value.start + 1 }, 1).find(({ end }) => end >= value.end);
}

/** The cells of every table, in order. A header is a line of short labels, and its rows have as many cells. */
export function findCells(text: string): Cell[] {
  const found: Cell[] = [];
  let header: Header | undefined;
  let followsGap = false;
  for (const row of splitRows(text)) {
    const line = text.slice(row.start, row.end);
    if (line === "\n") followsGap = true;
    if (line.length > LONGEST_ROW) header = undefined;
    if (line.length > LONGEST_ROW || RULE.test(line)) continue;
    // An empty line ends a table, unless it is an empty row of an export: no sentence and no new header follows.
    if (followsGap && (/[,;] | {2}|[|│]/.test(line) || readHeader(text, row))) header = undefined;
    followsGap = false;
    const cells = header ? (cellsUnder(text, row, header) ?? splitCells(text, row, header.divider)) : [];
    const missing = (header?.cells.length ?? 0) - cells.length;
    // Markdown lets a row have more or fewer cells than its header.
    const fits = header !== undefined && (missing === 0 || (header.divider === BARS && cells.length > 2));
    if (!header || !(fits || (header.divider === SPACES && cells.length > 1))) {
      header = readHeader(text, row);
      continue;
    }
    for (const [column, cell] of cells.entries()) {
      const above = fits ? header.cells[column] : alignedHeader(header, cell.start - row.start);
      if (above) found.push({ ...cell, header: above });
    }
  }
  return found;
}
