// For a to z, the letters that commonly follow it in English and in identifiers.
const FOLLOWERS =
  "bcdfgiklmnprstuvwxy aeijlorsuy acehiklortuy adeilorsuy abcdefgilmnpqrstvwxy aefilortu aeghilnorsu aeiortu abcdefglmnoprstvxz aeosu aeis adeilostuy abeimopsuy acdefgiknostuvy abcdfgiklmnoprstuvw aehiloprstu u acdegikmnorstuvy acehiklopstuwy acehiloprstuy abcdegilmnprst aeio aehinors eipt elmnops aeo".split(
    " ",
  );
const SAMPLE = 256;

const isDigit = (character: string): boolean => character >= "0" && character <= "9";
const isLower = (character: string): boolean => character >= "a" && character <= "z";
const isUpper = (character: string): boolean => character >= "A" && character <= "Z";

/** How unlike words a value is: about 0.1 for identifiers, and about 0.6 for generated keys. */
export function oddness(value: string): number {
  let odd = 0;
  let pairs = 0;
  let digits = 0;
  let previous = "";
  for (const character of value.slice(0, SAMPLE)) {
    const counts = isDigit(character) || isLower(character) || isUpper(character);
    digits = isDigit(character) ? digits + 1 : 0;
    if (counts && previous) {
      pairs++;
      odd += pairOddness(previous, character, digits);
    }
    previous = counts ? character : "";
  }
  return pairs === 0 ? 0 : odd / pairs;
}

function pairOddness(first: string, second: string, digitsInRow: number): number {
  if (isDigit(first) !== isDigit(second)) return 1;
  // Up to four digits are a year, a port or a size.
  if (isDigit(first)) return digitsInRow > 4 ? 0.5 : 0;
  if (isLower(first) && isUpper(second)) return 0.7;
  return FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97]?.includes(second.toLowerCase()) ? 0 : 1;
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
  if (value.length < 8 || oddness(value) < 0.42 || /\s/.test(value)) return false;
  return /[a-z]/.test(value) && /[A-Z].*[A-Z]/.test(value) && /[a-z\d][A-Z]|[A-Z]{2}[a-z]/.test(value);
}

/** Whether a value looks made by a machine rather than a person. */
export function isGenerated(value: string, shortest = 16): boolean {
  if (value.length < shortest || /[^!-~]/.test(value)) return false;
  if (isHex(value)) return true;
  return /[A-Za-z\d]{7}/.test(value) && /[A-Za-z]/.test(value) && oddness(value) >= 0.34;
}
