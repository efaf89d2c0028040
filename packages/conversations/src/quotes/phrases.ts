const isLetter = (character = ""): boolean =>
  (character >= "a" && character <= "z") || (character >= "0" && character <= "9") || character === "_";

function expand(phrase: string): string[] {
  const [open, close] = [phrase.indexOf("("), phrase.indexOf(")")];
  if (open < 0) return [phrase];
  const endings = expand(phrase.slice(close + 1));
  return phrase
    .slice(open + 1, close)
    .split("|")
    .flatMap((choice) => endings.map((ending) => phrase.slice(0, open) + choice + ending));
}

function holds(text: string, phrase: string): boolean {
  const [first, last] = [phrase[0], phrase.at(-1)];
  const sought = phrase.slice(first === "^" || first === "*" ? 1 : 0, last === "*" ? -1 : undefined);
  for (
    let at = text.indexOf(sought);
    at >= 0 && (first !== "^" || at === 0);
    at = text.indexOf(sought, at + 1)
  ) {
    const isInWord =
      (isLetter(first) && isLetter(text[at - 1])) || (isLetter(last) && isLetter(text[at + sought.length]));
    if (!isInWord) return true;
  }
  return false;
}

/**
 * Tells whether a text holds one of the lower-case phrases, as whole words. `(a|b)` is either, `*` at an end is the
 * rest of a word, and `^` is the text's start. As a regular expression, each such list would cost every commit 2 to
 * 3 ms to compile.
 */
export function anyPhrase(...phrases: string[]): (text: string) => boolean {
  let expanded: string[] | undefined;
  return (text) => {
    if (!text) return false;
    expanded ??= phrases.flatMap(expand);
    const lower = text.toLowerCase().replaceAll("’", "'");
    return expanded.some((phrase) => holds(lower, phrase));
  };
}
