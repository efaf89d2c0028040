// Code is compared as atoms: words, numbers and operators. Spaces, quotes, brackets and separators are left out, since
// a formatter changes those.

const ATOM = /(?:v(?=\d+\.\d))?\d[\w.]*|[\w$\u00c0-\uffff]+|[-+*/%=<>!&|^~?]/g;
const KEYWORDS = new Set(
  (
    "if else elif for while do in of is not and or return try catch except finally throw raise new function def fn " +
    "func class struct impl pub export default async this self cls err error Error e nil null None undefined Ok Err " +
    "Some mut as with pass end then fi string str int bool boolean number void type typeof match case switch _"
  ).split(" "),
);
const MULTIPLIER = 0x01000193;

export function atomsOf(code: string): string[] {
  const atoms: string[] = [];
  for (const atom of code.match(ATOM) ?? []) {
    if (atom === "const" || atom === "let" || atom === "var") continue;
    const hasMarks = isNumber(atom) || (atom[0] === "v" && atom.includes("."));
    atoms.push(hasMarks ? atom.replace(/^v|_|\.$/g, "") : atom);
  }
  return atoms;
}

export const isNumber = (atom: string): boolean => atom.charCodeAt(0) >= 48 && atom.charCodeAt(0) <= 57;
/** A version such as `v5`, which is no number since it could as well be a name. */
export const isMajorTag = (atom: string): boolean => /^v\d+$/.test(atom);
export const isOperator = (atom: string): boolean => atom.length === 1 && "-+*/%=<>!&|^~?".includes(atom);
export const isBoolean = (atom: string): boolean => /^(?:true|false|on|off|yes|no)$/i.test(atom);
/** Whether an atom tells one piece of code from another. */
export const isTelling = (atom: string): boolean => !isOperator(atom) && !KEYWORDS.has(atom);

export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), MULTIPLIER);
  return (value ^ (value >>> 15)) >>> 0;
}

export const atomId = (atom: string): string => (hash(atom) % 36 ** 4).toString(36);

const extend = (sum: number, atom: string): number => (Math.imul(sum, MULTIPLIER) + hash(atom)) >>> 0;

/** The number of atoms and their hash, by which the line is found again however it is wrapped. */
export const lineId = (atoms: readonly string[]): string =>
  `${atoms.length}.${atoms.reduce(extend, 0).toString(36)}`;

export const lengthOf = (id: string): number => Number.parseInt(id, 10);

export interface CodeLine {
  /** From 1. */
  number: number;
  /** Without its comments. */
  code: string;
  atoms: string[];
}

/** Where a line was found: its atoms, and the lines that they now lie on. */
export interface Place {
  atoms: string[];
  lines: CodeLine[];
  /** It begins and ends where lines do. */
  isWhole: boolean;
}

/** Lines as one run of atoms, in which a line can be searched for by its id. */
export class AtomRun {
  readonly atoms: string[] = [];
  readonly #lines: CodeLine[] = [];
  readonly #sums = [0];

  constructor(lines: readonly CodeLine[]) {
    for (const line of lines) {
      for (const atom of line.atoms) {
        this.#sums.push(extend(this.#sums[this.atoms.length] as number, atom));
        this.atoms.push(atom);
        this.#lines.push(line);
      }
    }
  }

  find(id: string): Place[] {
    const [length, wanted] = [lengthOf(id), Number.parseInt(id.slice(id.indexOf(".") + 1), 36)];
    let shift = 1;
    for (let count = 0; count < length; count++) shift = Math.imul(shift, MULTIPLIER);
    const [sums, lines] = [this.#sums, this.#lines];
    const places: Place[] = [];
    for (let start = 0, end = length; end < sums.length; start++, end++) {
      if (((sums[end] as number) - Math.imul(sums[start] as number, shift)) >>> 0 !== wanted) continue;
      places.push({
        atoms: this.atoms.slice(start, end),
        lines: [...new Set(lines.slice(start, end))],
        isWhole: lines[start - 1] !== lines[start] && lines[end - 1] !== lines[end],
      });
    }
    return places;
  }

  /** Like `find`, but a few atoms inside a longer line are chance, and do not count. */
  findLine(id: string): Place[] {
    const places = this.find(id);
    const whole = places.filter(({ isWhole }) => isWhole);
    return whole.length > 0 || lengthOf(id) < 4 ? whole : places;
  }
}

export function atomsIn(lines: readonly Pick<CodeLine, "atoms">[]): Set<string> {
  const all = new Set<string>();
  for (const { atoms } of lines) for (const atom of atoms) all.add(atom);
  return all;
}

/** How much of `items` passes, from 0 to 1. */
export const share = <T>(items: readonly T[], passes: (item: T) => boolean): number =>
  items.length === 0 ? 0 : items.filter(passes).length / items.length;

/** Compares numbers and versions part by part. */
export const isHigher = (one: string, other: string): boolean =>
  /^\d+(?:\.\d+)?$/.test(one) && /^0\.\d+$/.test(other)
    ? Number(one) > Number(other)
    : one.replace(/^v/, "").localeCompare(other.replace(/^v/, ""), "en", { numeric: true }) > 0;
