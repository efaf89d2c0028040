import { CJK_STOP_WORDS, CJK_VAGUE, STOP_WORDS, VAGUE_WORDS } from "../text/stop-words.ts";
import { bigrams, findWords, fold, splitIdentifier, stem } from "../text/tokens.ts";
import type { FoundEntry } from "../types.ts";

/** Any change or failure can be described with these. */
const OF_ANY_WORK = new Set(
  "add allow bug code error expect fail feat feature file fix lib new option return set src support test uncommitted update"
    .split(" ")
    .map(stem),
);

/** The words of a text that could tie it to another, as the index spells them. */
function keysOf(text: string): Set<string> {
  const keys = findWords(text.replace(new RegExp(CJK_STOP_WORDS, "gu"), " ")).flatMap(
    ({ text: word, isCjk }) =>
      isCjk
        ? bigrams(word).filter((pair) => pair.length > 1 && !CJK_VAGUE.test(pair))
        : splitIdentifier(word)
            .map(fold)
            .filter((part) => /\D./.test(part) && !STOP_WORDS.has(part) && !VAGUE_WORDS.has(part))
            .map(stem),
  );
  return new Set(keys.filter((key) => !OF_ANY_WORK.has(key)));
}

/** A word of a title counts 2, and one of a reason at most 1. */
const LEAST = 1.5;
/** With fewer entries than this, a word's share of them says nothing. */
const LEAST_SAMPLE = 30;

/** From 0 to 1: less for a word that is in many of the project's own titles, as `res` is in express's. */
function rarityAmong(sample: readonly FoundEntry[]): (key: string) => number {
  const titles = sample.length < LEAST_SAMPLE ? [] : sample.map(({ summary }) => keysOf(summary));
  return (key) => {
    const count = titles.filter((title) => title.has(key)).length;
    return count < 4 ? 1 : Math.log(titles.length / count) / Math.log(titles.length / 3);
  };
}

/**
 * Whether an entry is about a topic. A search returns whatever shares one word, so this asks for several, and for more the
 * longer the topic is; or for a `share` of that. A rejected option that the topic names is enough.
 */
export function bearsOn(
  topic: string,
  sample: readonly FoundEntry[],
): (entry: FoundEntry, share: number) => boolean {
  const rarity = rarityAmong(sample);
  const wanted = new Map([...keysOf(topic)].map((key) => [key, rarity(key)]));
  const total = [...wanted.values()].reduce((sum, worth) => sum + worth, 0);
  const enough = Math.min(total, 4 + total / 5);
  return ({ summary, decisions: all, bugs }, share) => {
    const decisions = all.filter(({ source }) => source !== "diff");
    const rejected = decisions.flatMap(({ rejected_alternatives }) => rejected_alternatives);
    const options = rejected.map(({ option }) => [...keysOf(option)]);
    if (options.some((keys) => keys.length > 0 && keys.every((key) => wanted.has(key)))) return true;
    const head = keysOf(
      [summary, ...decisions.map(({ title }) => title), ...bugs.map(({ symptom }) => symptom)].join("\n"),
    );
    const body = keysOf(
      [
        ...decisions.map(({ rationale }) => rationale),
        ...rejected.flatMap(({ option, reason }) => [option, reason]),
        ...bugs.flatMap(({ root_cause, fix, lesson }) => [root_cause, fix, lesson]),
      ].join("\n"),
    );
    // A long text has some of any topic's words.
    const inBody = Math.min(1, 30 / body.size);
    const found = [...wanted].map(([key, worth]) => worth * (head.has(key) ? 2 : body.has(key) ? inBody : 0));
    return found.reduce((sum, each) => sum + each, 0) >= Math.max(LEAST, share * enough);
  };
}
