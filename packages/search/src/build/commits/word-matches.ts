import { type Repo, streamGit } from "@whytrail/git";
import { STOP_WORDS } from "../../text/stop-words.ts";
import { findWords, stem } from "../../text/tokens.ts";
import { BUFFERED, PLAIN_LOG } from "../git-options.ts";
import { nulRecords } from "./nul-records.ts";

const MAX_WORDS = 16;

/** Finds the commits whose messages have a query's words, as `git log -i --grep` does, and puts the likeliest first. */
export class WordMatches {
  readonly #words: { text: string; commits: number }[];
  /** The words that each has, as bits. */
  readonly #found: { sha: string; inMessage: number; inTitle: number }[] = [];
  /** Passes over most messages without making a lower-case copy. */
  readonly #mayMatch: RegExp | undefined;
  #seen = 0;

  constructor(query: string) {
    const typed = findWords(query).map(({ text }) => text.toLowerCase());
    const telling = typed.filter((word) => !STOP_WORDS.has(word));
    const starts = new Set((telling.length > 0 ? telling : typed).map(sharedStart));
    this.#words = [...starts].slice(0, MAX_WORDS).map((text) => ({ text, commits: 0 }));
    // U+0130 and U+212A are the other letters whose lower case is ASCII.
    if ([...starts].every((start) => /^[a-z\d]+$/.test(start)))
      this.#mayMatch = new RegExp([...starts, "[\u0130\u212a]"].join("|"), "i");
  }

  /** Give it the newest commit first. */
  add(sha: string, message: string): void {
    this.#seen++;
    if (this.#mayMatch?.test(message) === false) return;
    const text = message.toLowerCase();
    const match = { sha, inMessage: 0, inTitle: 0 };
    for (const [bit, word] of this.#words.entries()) {
      const at = text.indexOf(word.text);
      if (at < 0) continue;
      word.commits++;
      match.inMessage |= 1 << bit;
      if (text.lastIndexOf("\n", at) < 0) match.inTitle |= 1 << bit;
    }
    // A copy, since a slice keeps the whole message in memory.
    if (match.inMessage) this.#found.push({ ...match, sha: Buffer.from(sha).toString() });
  }

  async addHistory(repo: Repo, tip: string): Promise<void> {
    const log = [...PLAIN_LOG, "--format=%H %B", tip, "--"];
    for await (const records of nulRecords(streamGit(repo.root, log, BUFFERED))) {
      for (const record of records) {
        const end = record.indexOf(" ");
        this.add(record.slice(0, end), record.slice(end + 1));
      }
    }
  }

  /** Those with every word, and those with some. A rare word counts for more, and so does one in the title. */
  ranked(): { all: string[]; some: string[] } {
    const weights = this.#words.map(({ commits }) => Math.log(1 + this.#seen / (commits + 1)));
    const weigh = (bits: number): number =>
      weights.reduce((sum, weight, bit) => sum + ((bits >> bit) & 1) * weight, 0);
    const best = this.#found
      .map(({ sha, inMessage, inTitle }) => ({
        sha,
        inMessage,
        score: weigh(inMessage) + weigh(inTitle) / 2,
      }))
      .sort((a, b) => b.score - a.score);
    const every = 2 ** weights.length - 1;
    return {
      all: best.flatMap(({ sha, inMessage }) => (inMessage === every ? sha : [])),
      some: best.flatMap(({ sha, inMessage }) => (inMessage === every ? [] : sha)),
    };
  }
}

/** What a word's forms start with: "retr" for "retries". */
function sharedStart(word: string): string {
  let start = stem(word).replace(/i$/, "");
  while (!word.startsWith(start)) start = start.slice(0, -1);
  return start.length >= 3 ? start : word;
}
