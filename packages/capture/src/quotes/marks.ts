import { appendFileSync, mkdirSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { isTextList, parseObject } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { conversationsPath } from "./switch.ts";

/** What became of a quote. It holds hashes, and none of the text. */
export type QuoteMark = DroppedMark | TakenMark;

interface DroppedMark {
  state: "dropped";
  passages: string[];
}

/** Written before git makes the commit, since waiting for that would cost a second start of Node. */
export interface TakenMark {
  state: "taken";
  passages: string[];
  entry: string;
  /** The commit that was at HEAD, or nothing before the first. */
  after: string;
  /** Some of the changed lines that it was taken for. */
  lines: string[];
}

const MARKS_FILE = "quotes.jsonl";

function parseMark(line: string): QuoteMark | undefined {
  const { version, ...mark } = parseObject(line) ?? {};
  const isTaken =
    mark.state === "taken" &&
    typeof mark.entry === "string" &&
    typeof mark.after === "string" &&
    isTextList(mark.lines);
  return version === 1 && isTextList(mark.passages) && (isTaken || mark.state === "dropped")
    ? (mark as unknown as QuoteMark)
    : undefined;
}

export class QuoteMarks {
  readonly #lines: string[];

  constructor(repo: Repo) {
    this.#lines = String(readIfPresent(conversationsPath(repo, MARKS_FILE)) ?? "").split("\n");
  }

  /** Oldest first. Only the lines that hold one of `keys` are parsed. */
  #holding(keys: readonly string[]): QuoteMark[] {
    return this.#lines.flatMap((line) => (keys.some((key) => line.includes(key)) && parseMark(line)) || []);
  }

  /** The last mark of a quote with any of these passages. Nothing undoes a drop. */
  of(passages: readonly string[]): QuoteMark | undefined {
    const marks = this.#holding(passages);
    return marks.find(({ state }) => state === "dropped") ?? marks.at(-1);
  }

  takenBy(entries: readonly string[]): TakenMark[] {
    const marks = this.#holding(entries).filter((mark) => mark.state === "taken");
    return [...new Map(marks.map((mark) => [mark.passages.join(), mark])).values()];
  }
}

/** Only appends, so that commits in several worktrees need no lock. The first line break ends a torn line. */
export function addMarks(repo: Repo, marks: readonly QuoteMark[]): void {
  if (marks.length === 0) return;
  mkdirSync(conversationsPath(repo), { recursive: true });
  const lines = marks.map((mark) => `\n${JSON.stringify({ version: 1, ...mark })}`);
  appendFileSync(conversationsPath(repo, MARKS_FILE), lines.join(""));
}

/** Keeps the quotes of forgotten entries from being taken again. */
export function dropQuotesOfEntries(repo: Repo, entries: readonly string[]): void {
  const taken = new QuoteMarks(repo).takenBy(entries);
  addMarks(
    repo,
    taken.map(({ passages }) => ({ state: "dropped", passages })),
  );
}
