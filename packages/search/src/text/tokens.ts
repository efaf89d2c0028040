import { stemmer } from "stemmer";

/** A run of letters and digits, or a run of Chinese, Japanese or Korean. */
export interface Word {
  text: string;
  start: number;
  isCjk: boolean;
}

const CJK = "\\u3005\\u3041-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff\\u{20000}-\\u{323af}";
const ASCII_WORD = /[A-Za-z0-9]+(?:\+\+|#(?![A-Za-z0-9]))?/g;
const ANY_WORD = new RegExp(
  `([${CJK}]+)|(?:(?![${CJK}])[\\p{L}\\p{N}\\p{M}])+(?:\\+\\+|#(?![A-Za-z0-9]))?`,
  "gu",
);
const NOT_ASCII = /[\u0080-\uffff]/;
// Splits parseHTTPHeader into three words, but leaves a plural such as URLs whole.
const CASE_BOUNDARY = /(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const MAX_WORD = 64;
const MAX_CACHED = 100_000;

export function findWords(text: string): Word[] {
  return Array.from(text.matchAll(NOT_ASCII.test(text) ? ANY_WORD : ASCII_WORD), (match) => ({
    text: match[0],
    start: match.index,
    isCjk: match[1] !== undefined,
  }));
}

export function splitIdentifier(word: string): string[] {
  return word.split(CASE_BOUNDARY);
}

/** Lower case, without accents or full-width forms. C++ and C# stay apart from C. */
export function fold(word: string): string {
  const plain = NOT_ASCII.test(word) ? word.normalize("NFKD").replace(/[^\p{L}\p{N}+#]/gu, "") : word;
  return plain.toLowerCase().replace("++", "pp").replace("#", "sharp").slice(0, MAX_WORD);
}

export function stem(folded: string): string {
  return /^[a-z]+$/.test(folded) ? stemmer(folded) : folded;
}

/** Overlapping pairs, then the last character alone, so that every character starts a token. */
export function bigrams(run: string): string[] {
  const characters = [...run];
  return characters.map((character, at) => character + (characters[at + 1] ?? ""));
}

/** Turns text into the tokens that the index holds, and tells `onWord` of the words in it. */
export function createTokeniser(onWord: (word: string, stem: string) => void): (text: string) => string {
  const cache = new Map<string, { parts: string; whole: string }>();
  const token = (word: string): string => {
    const folded = fold(word);
    const stemmed = stem(folded);
    if (stemmed !== folded || /^[a-z]{3,}$/.test(folded)) onWord(folded, stemmed);
    return stemmed;
  };
  const learn = (word: string): { parts: string; whole: string } => {
    if (cache.size > MAX_CACHED) cache.clear();
    const parts = splitIdentifier(word);
    const known = {
      parts: `${parts.map(token).join(" ")} `,
      whole: parts.length > 1 ? `${token(word)} ` : "",
    };
    // A copy: a slice would keep the whole text that it came from alive.
    cache.set(Buffer.from(word).toString(), known);
    return known;
  };
  return (text) => {
    let inOrder = "";
    // Whole identifiers go last, where they break no phrase.
    let wholes = "";
    const add = (word: string): void => {
      const { parts, whole } = cache.get(word) ?? learn(word);
      inOrder += parts;
      wholes += whole;
    };
    if (!NOT_ASCII.test(text)) for (const word of text.match(ASCII_WORD) ?? []) add(word);
    else {
      for (const word of findWords(text)) {
        if (word.isCjk) inOrder += `${bigrams(word.text).join(" ")} `;
        else add(word.text);
      }
    }
    return inOrder + wholes;
  };
}
