/** A stretch of a sentence between two marks of punctuation. */
export interface Clause {
  text: string;
  start: number;
  end: number;
  /** The mark before it, without spaces. Empty for the first clause. */
  joiner: string;
}

// A bracket that touches a word is a call's. Chinese is often typed with a space for a comma.
const JOINER =
  /[,;:] |[，；：。（]|,(?=[\u4e00-\u9fff])|(?<=[\u4e00-\u9fff])[,;:(]| \(| (?:--?|–|[-=]>|\/\/) |—{1,2}|→|\.{3} ?|…{1,2}|(?<!\b(?:e\.g|i\.e|etc|vs|cf))[.!?] |(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])/g;
const MOST_CLAUSES = 12;

export const hasPunctuation = (text: string): boolean => /[^\w -]| -/.test(text);

export const isBracketed = ({ joiner }: Clause): boolean => joiner === "(" || joiner === "（";

/** The clauses of a sentence whose quotations are masked. The last one takes whatever is beyond a dozen. */
export function splitClauses(sentence: string): Clause[] {
  const clauses: Clause[] = [];
  let start = 0;
  let joiner = "";
  const close = (end: number): void => {
    const text = sentence.slice(start, end);
    if (text.trim()) clauses.push({ text, start, end, joiner });
  };
  JOINER.lastIndex = 0;
  // Not `matchAll`, which copies the pattern on each call.
  for (let match = hasPunctuation(sentence) && JOINER.exec(sentence); match; match = JOINER.exec(sentence)) {
    close(match.index);
    start = match.index + match[0].length;
    joiner = match[0].trim() || " ";
    if (clauses.length === MOST_CLAUSES) break;
  }
  close(sentence.length);
  return clauses;
}
