const COMMON = new Set(
  (
    "the and for that this with from when not are was but can has have its into only also then than which will " +
    "should would because does all any each new now add fix use test feat chore instead before after there they " +
    "what how why more one two just don doesn isn being been were our out via per make plan during while"
  ).split(" "),
);

const stem = (word: string): string =>
  word.replace(/(?<=...)(?:ations?|ing|i?ed|i?es|e|s|y)$/, "").slice(0, 7);

/** The stems of a text's words, with names such as `readFile` split, and Chinese as pairs of characters. */
export function wordsOf(text: string): Set<string> {
  const words = new Set<string>();
  for (const [word] of text.matchAll(/[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])|[\u4e00-\u9fff]{2,}/g)) {
    const lower = word.toLowerCase();
    if (word >= "\u4e00") for (let at = 2; at <= word.length; at++) words.add(word.slice(at - 2, at));
    else if (lower.length > 2 && !COMMON.has(lower) && !COMMON.has(stem(lower))) words.add(stem(lower));
  }
  return words;
}

/** The names from code that a text mentions: those with a capital or an underscore inside. */
export function namesOf(text: string): Set<string> {
  return new Set(text.match(/\w{5,80}/g)?.filter((word) => /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/.test(word)));
}

export const countIn = (terms: Set<string>, others: Set<string>): number =>
  [...terms].filter((term) => others.has(term)).length;

/** How much of `terms` is among `others`, from 0 to 1. */
export const shareIn = (terms: Set<string>, others: Set<string>): number =>
  countIn(terms, others) / Math.max(1, terms.size);
