import type { Edit } from "@whytrail/coding-agents";

/** A file of a commit, as `readDiff` gives it. One without hunks proves nothing. */
export interface ChangedFile {
  path: string;
  oldPath?: string | undefined;
  /** Its lines were not read, or not all. */
  partial?: boolean;
  hunks: readonly { lines: readonly { kind: "added" | "removed" | "context"; text: string }[] }[];
}

const MIN_CHARS = 12;
/** Lines that any two authors would write alike, as `bare` leaves them. */
const STOCK =
  /^(?:import|#include|}?iferr!=nil|from[\w.]+import|(?:using|package)[\w.]+$|use\w+::|return(?:nil|null|None|true|false|undefined|err)+$|[!-@[-`{-~]*$)/;
/** How much text one file may search for lines that a formatter has wrapped or joined. */
const SEARCH_CHARS = 20_000_000;

/** A line without what formatters change: spaces, quotes, parentheses, commas and semicolons. */
const bare = (line: string): string => line.replace(/[\s"'`(),;]+/g, "");

const isTelling = (line: string): boolean => line.length >= MIN_CHARS && !STOCK.test(line);

/** The added or the removed lines of a file. */
class Side {
  readonly lines: ReadonlySet<string>;
  readonly #text: string;
  #searched = 0;

  constructor({ hunks }: ChangedFile, kind: "added" | "removed") {
    const lines = hunks.flatMap((hunk) =>
      hunk.lines.flatMap((line) => (line.kind === kind ? bare(line.text) : [])),
    );
    this.lines = new Set(lines);
    this.#text = lines.join("");
  }

  has(line: string): boolean {
    if (this.lines.has(line)) return true;
    this.#searched += this.#text.length;
    return this.#searched < SEARCH_CHARS && this.#text.includes(line);
  }
}

/** What a commit changes in one file, to compare edits with. */
export class ChangedLines {
  readonly #path: string;
  readonly #added: Side;
  readonly #removed: Side;

  constructor(file: ChangedFile) {
    this.#path = file.path;
    this.#added = new Side(file, "added");
    this.#removed = new Side(file, "removed");
  }

  /** How many of the commit's lines could prove who wrote them. */
  get size(): number {
    return [...this.#added.lines, ...this.#removed.lines].filter(isTelling).length;
  }

  /** How many telling lines an edit changed, and a key for each that the commit changes too. */
  compare(edit: Edit): { changed: number; shared: string[] } {
    const [added, removed] = [new Set(edit.added.map(bare)), new Set(edit.removed.map(bare))];
    const [put, cut] = [onlyIn(added, removed), onlyIn(removed, added)];
    // A line on both sides of the commit was only moved or formatted. One that the edit shortened is on both by nature.
    const isPartOfCut = (line: string): boolean =>
      cut.some((old) => old.includes(line) && this.#removed.has(old));
    const shared = (lines: string[], side: Side, other: Side, sign: string): string[] =>
      lines
        .filter((line) => side.has(line) && (!other.has(line) || (sign === "+" && isPartOfCut(line))))
        .map((line) => `${this.#path}\0${sign}${line}`);
    // Whoever replaces a line removes it, so a removal tells only where the edit put nothing telling in its place.
    const isRemoval = put.length === 0;
    const keepsRest = [...added].every((line) => !line || removed.has(line) || this.#added.has(line));
    return isRemoval
      ? { changed: cut.length, shared: keepsRest ? shared(cut, this.#removed, this.#added, "-") : [] }
      : { changed: put.length, shared: shared(put, this.#added, this.#removed, "+") };
  }
}

const onlyIn = (lines: ReadonlySet<string>, other: ReadonlySet<string>): string[] =>
  [...lines].filter((line) => !other.has(line) && isTelling(line));
