import { lazy } from "../scan.ts";

// For a to z, the letters that commonly follow it in English and in identifiers.
const FOLLOWERS =
  "bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy adeilorsuy abcdefgilmnpqrstvwxy aefilortu aeghilnorsu aeiortu abcdefglmnoprstvxz aeosu aeis adeilostuy abeimopsuy acdefgiknostuvy abcdfgiklmnoprstuvw aehiloprstu u acdegikmnorstuvy acehiklopstuwy acehiloprstuy abcdegilmnprst aeio aehinors eipt elmnops aeo";
const SAMPLE = 256;

const MIXED = /\d[a-z]+\d|\d[A-Z]|[a-z][A-Z]\w?[A-Z\d]|[A-Z][A-Z][a-z\d]|\d{6}|[A-Z]{14}/;
/** Written out and tried alone, so that V8 skips through the text. With `{18}` it starts a count at every letter. */
const LONG_RUN = new RegExp("[a-z\\d]".repeat(18));

/**
 * Matches somewhere in every generated value. Sentences, paths and identifiers seldom match, so most text skips all the
 * other patterns.
 */
export const JUMBLE = new RegExp(`${MIXED.source}|[a-z\\d]{18}`, "g");

export const isJumbled = (text: string): boolean =>
  MIXED.test(text) || (text.length >= 18 && LONG_RUN.test(text));

const isDigit = (code: number): boolean => code >= 48 && code <= 57;
const isLower = (code: number): boolean => code >= 97 && code <= 122;
const isUpper = (code: number): boolean => code >= 65 && code <= 90;
/** The place of a letter in the alphabet, in either case. */
const alphabetIndex = (code: number): number => (code | 32) - 97;
/** `FOLLOWERS`, with a bit for each letter. */
const followers = lazy(() =>
  FOLLOWERS.split(" ").map((letters) =>
    [...letters].reduce((bits, letter) => bits | (1 << alphabetIndex(letter.charCodeAt(0))), 0),
  ),
);

/** How unlike words a value is: about 0.1 for identifiers, and about 0.6 for generated keys. */
export function oddness(value: string): number {
  const follows = followers();
  let odd = 0;
  let pairs = 0;
  let digits = 0;
  let previous = 0;
  for (let at = 0; at < value.length && at < SAMPLE; at++) {
    const code = value.charCodeAt(at);
    const counts = isDigit(code) || isLower(code) || isUpper(code);
    digits = isDigit(code) ? digits + 1 : 0;
    if (counts && previous) {
      pairs++;
      odd += pairOddness(previous, code, digits, follows);
    }
    previous = counts ? code : 0;
  }
  return pairs === 0 ? 0 : odd / pairs;
}

function pairOddness(first: number, second: number, digitsInRow: number, follows: number[]): number {
  if (isDigit(first) !== isDigit(second)) return 1;
  // Up to four digits are a year, a port or a size.
  if (isDigit(first)) return digitsInRow > 4 ? 0.5 : 0;
  if (isLower(first) && isUpper(second)) return 0.7;
  return (follows[alphabetIndex(first)] ?? 0) & (1 << alphabetIndex(second)) ? 0 : 1;
}

/** Hex digits, as in a hash or a UUID. Only its place can tell such a value from a secret. */
export function isHex(value: string): boolean {
  return (
    value.length >= 12 &&
    /^(?:0x)?[\da-f]{8}[\da-f-]*$/i.test(value) &&
    /[a-f]/i.test(value) &&
    /\d/.test(value)
  );
}

/** Too jumbled for words or code, in both cases of letters: what a password manager makes, at any length. */
export function isScrambled(value: string): boolean {
  if (value.length < 8 || /\s/.test(value)) return false;
  // Few identifiers have two runs of capitals, or capitals for two letters in five.
  const hasManyCapitals =
    /[A-Z]{2}[a-z]+[A-Z]{2}/.test(value) ||
    (/^[A-Za-z]{12,40}$/.test(value) && value.replace(/[a-z]/g, "").length >= value.length * 0.4);
  if (oddness(value) < (hasManyCapitals ? 0.27 : 0.42)) return false;
  return /[a-z]/.test(value) && /[A-Z].*[A-Z]/.test(value) && /[a-z\d][A-Z]|[A-Z]{2}[a-z]/.test(value);
}

/** Whether a value looks made by a machine rather than a person. */
export function looksMachineMade(value: string, shortest = 16): boolean {
  if (value.length < shortest || /[^!-~]/.test(value)) return false;
  if (isHex(value)) return true;
  return oddness(value) >= 0.34 && /[A-Za-z\d]{7}|^[A-Za-z\d+/]+==?$/.test(value) && /[A-Za-z]/.test(value);
}

const WORDS =
  /[A-Z]?[a-z]{3,}|(?<![A-Za-z\d])[A-Z]{3,}(?![a-z])|[GS]et|Add|Key|Map|New|Ur[il]|Sha|Idp?|To|By|As|Of|In|Is|On|[23]D|V[12]|HTML|XML|JSON|URL|API|64|256/g;

/** How much of a value is words, abbreviations and signs: about 0.2 for generated keys, and 0.9 for identifiers. */
function wordShare(value: string): number {
  const isWord = (run: string): boolean =>
    !/[a-z]{3}/.test(run) || /^Ht(?:tps?|ml)$/.test(run) || (oddness(run) < 0.4 && /[aeiouy]/i.test(run));
  const inWords = (value.match(WORDS) ?? []).filter(isWord).join("").length;
  return (inWords + value.replace(/[A-Za-z\d+/=]/g, "").length) / value.length;
}

/** Jumbled in both cases of letters, with too few words in it to be an identifier. */
export function isRandom(value: string): boolean {
  if (value.length < 12 || !/[a-z]/.test(value) || !/[A-Z].*[A-Z]/.test(value) || /[^!-~]/.test(value))
    return false;
  const odd = oddness(value);
  return odd >= 0.3 && wordShare(value) < (odd > 0.45 ? 0.7 : 0.55);
}

/** So jumbled that even a short value is not the name of a chip, a cipher or a variable. */
export function isPlainlyRandom(value: string): boolean {
  const changesOfCase = value.match(/[a-z][A-Z]|[A-Z][a-z]|\d[A-Za-z]/g)?.length ?? 0;
  return oddness(value) >= 0.4 && wordShare(value) < 0.45 && changesOfCase >= 3 && !/\d{5}/.test(value);
}
