import { execFileSync } from "node:child_process";
import type { FoundEntry } from "@whytrail/search";
import Database from "better-sqlite3";
import { entryText } from "../../packages/search/src/build/entries/entry-text.ts";
import { STOP_WORDS } from "../../packages/search/src/text/stop-words.ts";

export const TOP = 5;

/** The commits of the first results. */
export type Method = (question: string) => Promise<string[]>;

const HAN = /\p{Script=Han}+/gu;
const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

function withBigrams(text: string): string {
  return text.replace(HAN, (run) => {
    const pairs = [...run].map((character, at, all) => character + (all[at + 1] ?? ""));
    return ` ${(pairs.length > 1 ? pairs.slice(0, -1) : pairs).join(" ")} `;
  });
}

/** The text that whytrail indexes, in one column: Porter stems, Chinese as bigrams, any word, bm25. */
export function plainFts(entries: FoundEntry[]): Method {
  const db = new Database(":memory:");
  db.exec("create virtual table plain using fts5(sha unindexed, text, tokenize='porter unicode61')");
  const insert = db.prepare("insert into plain values (?, ?)");
  db.transaction(() => {
    for (const entry of entries) {
      const text = Object.values(entryText({ entry, ...(entry.extras && { extras: entry.extras }) }));
      insert.run(entry.git.commit_sha, withBigrams(text.join("\n")));
    }
  })();
  const find = db.prepare<[string], string>(
    `select sha from plain where plain match ? order by rank limit ${TOP}`,
  );
  return async (question) =>
    find.pluck().all(
      wordsOf(withBigrams(question))
        .map((word) => `"${word}"`)
        .join(" OR "),
    );
}

/** Every word but the question words is required, in any case. The newest come first. */
export function gitLogGrep(dir: string): Method {
  return async (question) => {
    const words = wordsOf(question.replace(HAN, " $& ")).filter(
      (word) => !STOP_WORDS.has(word.toLowerCase()),
    );
    const options = ["--no-merges", "--format=%H", `-${TOP}`, "-i", "-F", "--all-match"];
    const patterns = words.map((word) => `--grep=${word}`);
    return execFileSync("git", ["-C", dir, "log", ...options, ...patterns], { encoding: "utf8" }).split("\n");
  };
}
