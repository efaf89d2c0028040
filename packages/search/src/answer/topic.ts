// A run's topic is prose of any length, and a search judges a query as a whole.
import { CJK_STOP_WORDS, CJK_VAGUE, STOP_WORDS, VAGUE_WORDS } from "../text/stop-words.ts";
import { bigrams, findWords, fold, splitIdentifier, stem } from "../text/tokens.ts";
import type { FoundEntry } from "../types.ts";

/** Words that fit any change or failure, so sharing one does not tie an entry to a topic. */
const GENERIC_WORDS = new Set(
  "add allow bug code error expect fail feat feature file fix lib new option return review set src support test uncommitted update"
    .split(" ")
    .map(stem),
);
const BETWEEN_CLAUSES = /[.!?;:,]\s+|[\n。！？；：，]/;
/** A clause with fewer telling words than this fits many entries by chance. */
const CLAUSE_WORDS = 4;
const MAX_CLAUSES = 4;

/** The words of a text that say something, as the index spells them. */
function wordsOf(text: string): string[] {
  const keys = findWords(text.replace(new RegExp(CJK_STOP_WORDS, "gu"), " ")).flatMap(
    ({ text: word, isCjk }) =>
      isCjk
        ? bigrams(word).filter((pair) => pair.length > 1 && !CJK_VAGUE.test(pair))
        : splitIdentifier(word)
            .map(fold)
            .filter((part) => /\D./.test(part) && !STOP_WORDS.has(part) && !VAGUE_WORDS.has(part))
            .map(stem),
  );
  return [...new Set(keys)];
}

const telling = (words: string[]): string[] => words.filter((word) => !GENERIC_WORDS.has(word));

/**
 * What to search for: the topic, then its first clauses, since an entry may be about only one of them. Nothing for a
 * topic with no subject, such as "fix the failing tests".
 */
export function topicQueries(topic: string): string[] {
  if (telling(wordsOf(topic)).length === 0) return [];
  const clauses = topic.split(BETWEEN_CLAUSES).filter((one) => telling(wordsOf(one)).length >= CLAUSE_WORDS);
  const all = [topic, ...clauses.slice(0, MAX_CLAUSES)];
  return [...new Set(all.map((query) => query.trim().replace(/[.。]$/, "")))];
}

/**
 * Whether an entry that was found for a topic is about it: a strong match that does not rest on generic words, or one
 * that turned down an option which the topic names.
 */
export function bearsOn(topic: string, { match, summary, decisions, bugs }: FoundEntry): boolean {
  const wanted = new Set(wordsOf(topic));
  const isNamed = decisions
    .flatMap(({ rejected_alternatives }) => rejected_alternatives)
    .map(({ option }) => telling(wordsOf(option)))
    .some((words) => words.length > 0 && words.every((word) => wanted.has(word)));
  if (isNamed || match !== "strong") return isNamed;
  const texts = [
    summary,
    ...decisions.flatMap(({ title, rationale }) => [title, rationale]),
    ...bugs.flatMap(({ symptom, root_cause }) => [symptom, root_cause]),
  ];
  const shared = wordsOf(texts.join("\n")).filter((word) => wanted.has(word));
  // One that only meaning found may share none.
  return shared.length === 0 || telling(shared).length > shared.length / 2;
}
