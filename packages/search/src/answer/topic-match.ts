import { hasReason } from "@whytrail/history";
import { CJK_STOP_WORDS, CJK_VAGUE, STOP_WORDS, VAGUE_WORDS } from "../text/stop-words.ts";
import { bigrams, findWords, fold, splitIdentifier, stem } from "../text/tokens.ts";
import type { FoundEntry } from "../types.ts";

/** Words that fit any change or failure, so sharing one does not tie an entry to a topic. */
const GENERIC_WORDS = new Set(
  "add allow bug code error expect fail feat feature file fix lib new option return set src support test uncommitted update"
    .split(" ")
    .map(stem),
);

/** The words of a text that could tie it to another, as the index spells them. */
function topicWords(text: string): Set<string> {
  const keys = findWords(text.replace(new RegExp(CJK_STOP_WORDS, "gu"), " ")).flatMap(
    ({ text: word, isCjk }) =>
      isCjk
        ? bigrams(word).filter((pair) => pair.length > 1 && !CJK_VAGUE.test(pair))
        : splitIdentifier(word)
            .map(fold)
            .filter((part) => /\D./.test(part) && !STOP_WORDS.has(part) && !VAGUE_WORDS.has(part))
            .map(stem),
  );
  return new Set(keys.filter((key) => !GENERIC_WORDS.has(key)));
}

/** The lowest score that counts as on topic. A shared word adds up to 2 in a title, and up to 1 in a reason. */
const MIN_SCORE = 1.5;
/** With fewer entries than this, how often a word occurs in them is chance. */
const MIN_SAMPLE = 30;

/** From 0 to 1: less for a word that is in many of the project's own titles, as `res` is in express's. */
function rarityAmong(sample: readonly FoundEntry[]): (key: string) => number {
  const titles = sample.length < MIN_SAMPLE ? [] : sample.map(({ summary }) => topicWords(summary));
  return (key) => {
    const count = titles.filter((title) => title.has(key)).length;
    return count < 4 ? 1 : Math.log(titles.length / count) / Math.log(titles.length / 3);
  };
}

/**
 * Makes a test of whether an entry is about a topic. A search returns whatever shares one word, so this asks for
 * several, and for more the longer the topic is; `share` scales that demand. A rejected option that the topic
 * names is enough.
 */
export function topicMatcher(
  topic: string,
  sample: readonly FoundEntry[],
): (entry: FoundEntry, share: number) => boolean {
  const rarity = rarityAmong(sample);
  const wanted = new Map([...topicWords(topic)].map((key) => [key, rarity(key)]));
  const total = [...wanted.values()].reduce((sum, worth) => sum + worth, 0);
  const enough = Math.min(total, 4 + total / 5);
  return ({ summary, decisions: all, bugs }, share) => {
    const decisions = all.filter(hasReason);
    const rejected = decisions.flatMap(({ rejected_alternatives }) => rejected_alternatives);
    const options = rejected.map(({ option }) => [...topicWords(option)]);
    if (options.some((keys) => keys.length > 0 && keys.every((key) => wanted.has(key)))) return true;
    const head = topicWords(
      [summary, ...decisions.map(({ title }) => title), ...bugs.map(({ symptom }) => symptom)].join("\n"),
    );
    const body = topicWords(
      [
        ...decisions.map(({ rationale }) => rationale),
        ...rejected.flatMap(({ option, reason }) => [option, reason]),
        ...bugs.flatMap(({ root_cause, fix, lesson }) => [root_cause, fix, lesson]),
      ].join("\n"),
    );
    // A long text shares words with any topic by chance, so its words count for less.
    const inBody = Math.min(1, 30 / body.size);
    const found = [...wanted].map(([key, worth]) => worth * (head.has(key) ? 2 : body.has(key) ? inBody : 0));
    return found.reduce((sum, each) => sum + each, 0) >= Math.max(MIN_SCORE, share * enough);
  };
}
