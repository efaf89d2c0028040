import { eachMatch, endOf } from "../scan.ts";
import type { Span } from "../span.ts";

/** A cell of a table, and the header of its column. */
export interface Cell extends Span {
  header: Span;
}

// Markdown and drawn tables, TSV, HTML, aligned columns, CSV or the lists of an SQL INSERT, and `user:password`.
const DIVIDERS = [
  /\|\|?|[│┃║]/g,
  /\t/g,
  /<\/t[hd]> ?<t[hd]>/g,
  /(?<=\S) {2,}(?=\S)/g,
  /;/g,
  /,/g,
  /(?<=\w):(?=\S)/g,
];
const RULE = /^[\s|+:=\u2500-\u257f-]*$|^ ?VALUES ?$/i;
const LONGEST_ROW = 2000;
const HEADING = /^[^=:{}\d]{0,40}(?:\d[^=:{}\d]{0,30})?:?$/;

interface Header {
  divider: RegExp;
  cells: Span[];
}

function cellsOf(text: string, row: Span, divider: RegExp): Span[] {
  const cells: Span[] = [];
  let start = row.start;
  eachMatch(divider, text.slice(row.start, row.end), (match) => {
    cells.push({ start, end: row.start + match.index });
    start = row.start + endOf(match);
    return undefined;
  });
  return [...cells, { start, end: row.end }];
}

function headerOf(text: string, row: Span): Header | undefined {
  for (const divider of DIVIDERS) {
    const cells = cellsOf(text, row, divider);
    if (cells.length < 2) continue;
    const isHeading = ({ start, end }: Span): boolean => HEADING.test(text.slice(start, end).trim());
    return cells.every(isHeading) ? { divider, cells } : undefined;
  }
  return undefined;
}

/** The lines of a text. The names and each list of values of an SQL INSERT count as a line. */
function rowsOf(text: string): Span[] {
  const rows: Span[] = [];
  eachMatch(/[^\r\n]+|\n(?=\r?\n)/g, text, (line) => {
    const isInsert = /^\s{0,9}(?:insert into|values|\((?:\d{1,9}, ?)?')/i.test(line[0]);
    if (!isInsert) rows.push({ start: line.index, end: endOf(line) });
    for (const list of isInsert ? line[0].matchAll(/\((?:[^()]|\(\)){1,2000}\)/g) : [])
      rows.push({ start: line.index + list.index + 1, end: line.index + endOf(list) - 1 });
    return undefined;
  });
  return rows;
}

/** A row with empty cells, or with spaces in one, still lines up with its header. */
function alignedHeader({ cells }: Header, offset: number): Span | undefined {
  const first = cells[0]?.start ?? 0;
  return cells.find(({ start }) => start - first === offset);
}

/** The cells of every table, in order. A header is a line of short labels, and its rows have as many cells. */
export function findCells(text: string): Cell[] {
  const found: Cell[] = [];
  let header: Header | undefined;
  for (const row of rowsOf(text)) {
    const line = text.slice(row.start, row.end);
    if (line === "\n" || line.length > LONGEST_ROW) header = undefined;
    if (line.length > LONGEST_ROW || RULE.test(line)) continue;
    const cells = header ? cellsOf(text, row, header.divider) : [];
    const missing = (header?.cells.length ?? 0) - cells.length;
    // Markdown lets a row have more or fewer cells than its header.
    const fits =
      header !== undefined && (missing === 0 || (header.divider === DIVIDERS[0] && cells.length > 2));
    if (!header || !(fits || (header.divider === DIVIDERS[3] && cells.length > 1))) {
      header = headerOf(text, row);
      continue;
    }
    for (const [column, cell] of cells.entries()) {
      const above = fits ? header.cells[column] : alignedHeader(header, cell.start - row.start);
      if (above) found.push({ ...cell, header: above });
    }
  }
  return found;
}
