import type { FileChange } from "@whytrail/git";
import { withoutSpaces } from "./align-lines.ts";
import { compareLines, isDistinctive } from "./likeness.ts";

/** A shorter block may be the same by chance, and does not count as moved. */
const MIN_LINES = 3;
const MIN_LETTERS = 60;
/** How far to either side a block is compared. */
const BLOCK_REACH = 8;
/** How far an edited line may lie from its older form, outside its own hunk. */
const EDIT_REACH = 30;
const MAX_CANDIDATES = 200;

/** A line that a commit added or removed. */
interface ChangedLine {
  path: string;
  line: number;
  text: string;
  key: string;
  /** The file's lines of the same kind, without blank ones, and this one's place in them. */
  siblings: ChangedLine[];
  index: number;
  /** The lines that its hunk removed. */
  replaced: ChangedLine[];
  /** Where its hunk starts in the old file. */
  oldStart: number;
}

/** Where a line was before a commit, and what the commit did to it. */
export interface Predecessor {
  path: string;
  line: number;
  change: "moved" | "reformatted" | "edited";
}

/** Finds, in one commit's diff without context, the removed line that an added one stands for. A copy has none. */
export class Predecessors {
  readonly #added = new Map<string, Map<number, ChangedLine>>();
  readonly #blank = new Map<string, Set<number>>();
  readonly #removed = new Map<string, ChangedLine[]>();
  readonly #removedByKey = new Map<string, ChangedLine[]>();
  readonly #moves = new Map<ChangedLine, ChangedLine | undefined>();
  readonly #isTidying: boolean;

  constructor(files: FileChange[], isTidying: boolean) {
    this.#isTidying = isTidying;
    for (const file of files) {
      const { added, removed, blank } = changedLines(file);
      this.#blank.set(file.path, blank);
      this.#added.set(file.path, new Map(added.map((line) => [line.line, line])));
      this.#removed.set(file.path, removed);
      for (const line of removed) {
        if (!this.#removedByKey.get(line.key)?.push(line)) this.#removedByKey.set(line.key, [line]);
      }
    }
  }

  isBlank(path: string, number: number): boolean {
    return this.#blank.get(path)?.has(number) ?? false;
  }

  /** Only for a line that was moved with those around it. */
  ofMoved(path: string, number: number): Predecessor | undefined {
    const line = this.#added.get(path)?.get(number);
    const from = line && this.#movedFrom(line);
    return from && { path: from.path, line: from.line, change: "moved" };
  }

  /** Also for a line that was reformatted or edited, in its place or during a move. */
  ofAny(path: string, number: number): Predecessor | undefined {
    const line = this.#added.get(path)?.get(number);
    return line && (this.ofMoved(path, number) ?? this.#editedFrom(line));
  }

  #movedFrom(line: ChangedLine): ChangedLine | undefined {
    if (this.#moves.has(line)) return this.#moves.get(line);
    const above = line.siblings[line.index - 1];
    const last = above && this.#moves.get(above);
    const next = last?.siblings[last.index + 1];
    const [from] =
      next?.key === line.key
        ? [next]
        : (this.#removedByKey.get(line.key) ?? [])
            .slice(0, MAX_CANDIDATES)
            .map((old) => ({ old, size: blockSize(old, line) }))
            .filter(({ size }) => size > 0)
            .sort((a, b) => b.size - a.size)
            .map(({ old }) => old);
    this.#moves.set(line, from);
    return from;
  }

  #editedFrom(line: ChangedLine): Predecessor | undefined {
    const besideMoved = around(line, MIN_LINES).flatMap((neighbour) => {
      const from = this.#movedFrom(neighbour);
      return from ? around(from, MIN_LINES + 1) : [];
    });
    const nearby = isDistinctive(line.text)
      ? (this.#removed.get(line.path) ?? []).filter((old) => Math.abs(old.line - line.oldStart) <= EDIT_REACH)
      : [];
    // In a long hunk, a line's older form is about as far down as it is.
    const place = line.siblings.filter((other) => other.replaced === line.replaced).indexOf(line);
    const distance = (old: ChangedLine): number =>
      Math.abs(old.index - (line.replaced[0]?.index ?? 0) - place);
    const inHunk = line.replaced.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_CANDIDATES);
    const [best] = [...new Set([...inHunk, ...besideMoved, ...nearby])]
      .flatMap((old) => {
        const likeness = compareLines(old.text, line.text, this.#isTidying);
        return likeness ? { old, ...likeness } : [];
      })
      .sort((a, b) => b.score - a.score);
    if (!best) return undefined;
    // A pair of quotes or brackets can be a fix, and so can a line's new place.
    const isLayout = this.#isTidying || (best.old.key === line.key && line.replaced.includes(best.old));
    const change = best.isReformatted && isLayout ? "reformatted" : "edited";
    return { path: best.old.path, line: best.old.line, change };
  }
}

interface ChangedLines {
  added: ChangedLine[];
  removed: ChangedLine[];
  /** The numbers of the blank lines that were added. */
  blank: Set<number>;
}

function changedLines(file: FileChange): ChangedLines {
  const found: ChangedLines = { added: [], removed: [], blank: new Set() };
  const paths = { added: file.path, removed: file.oldPath ?? file.path };
  for (const { oldStart, newStart, lines } of file.hunks) {
    const numbers = { added: newStart, removed: oldStart };
    const replaced: ChangedLine[] = [];
    for (const { kind, text } of lines) {
      if (kind !== "added" && kind !== "removed") continue;
      const [line, key, siblings] = [numbers[kind]++, withoutSpaces(text), found[kind]];
      if (!key && kind === "added") found.blank.add(line);
      if (!key) continue;
      const changed = {
        path: paths[kind],
        line,
        text,
        key,
        siblings,
        index: siblings.length,
        replaced,
        oldStart,
      };
      siblings.push(changed);
      if (kind === "removed") replaced.push(changed);
    }
  }
  return found;
}

const around = ({ siblings, index }: ChangedLine, reach: number): ChangedLine[] =>
  siblings.slice(Math.max(index - reach, 0), index + reach + 1);

/** The letters of the block that is the same around both lines, or 0 when it is too small to count. */
function blockSize(old: ChangedLine, now: ChangedLine): number {
  const block = [now.key];
  for (const step of [-1, 1]) {
    for (let by = step; Math.abs(by) <= BLOCK_REACH; by += step) {
      const key = now.siblings[now.index + by]?.key;
      if (key === undefined || key !== old.siblings[old.index + by]?.key) break;
      block.push(key);
    }
  }
  if (block.length < MIN_LINES) return 0;
  const counts = block.map((key) => key.replace(/[^\p{L}\p{N}]/gu, "").length).filter(Boolean);
  const size = counts.reduce((sum, count) => sum + count, 0);
  return counts.length >= MIN_LINES && size >= MIN_LETTERS ? size : 0;
}
