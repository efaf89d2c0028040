import { isHarmlessValue } from "../judge/harmless.ts";
import { classifyLook, type ValueLook } from "../judge/looks.ts";
import { oddness } from "../judge/randomness.ts";
import { isExpression, looksLikePassword } from "../judge/secret-value.ts";
import { eachMatch, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";

/** A value that could be a secret, if its surroundings say so. */
export interface SecretCandidate extends Span {
  text: string;
  look: ValueLook;
}

// An address is passed over whole, since its parts have rules of their own. Accented and Cyrillic letters may be part of a password.
const WORD =
  /(?::\/\/|:(?<=\barn:)|\[(?<=ENC\[)[^\]\s]*)[^\s"'<>|,\u3000-\uffef]*|\\[nrt]|(?:base64:)?[\w!#$%&*+./?@^~\u00c0-\u024f\u0400-\u04ff-]{4,}(?:={1,6}(?![\w"'$={[]\S)|={1,2}(?=["'][\s,}\])]))?/g;
// Groups of four, a one-time code in two halves, or plain words from a sign to the end of a clause.
const SPACED =
  /(?<![\w-])(?:[A-Za-z\d]{4}(?: [A-Za-z\d]{4}){3,15}|\d{3,5} \d{3,5})(?![\w-])|(?<=(?:^|[^\w\s,.'’À-ɏ-]|\s'| {2}|\t) ?)[a-z]{3,12}(?: [a-z]{3,12}){3,23}(?= ?(?:$|[^\w\s,:(À-ɏ-]))/gm;

// A password with brackets, commas or quotes in it, which `WORD` would cut into pieces.
const WITH_PUNCTUATION = /(?<!\S)[A-Za-z\d][!-~]{7,63}(?!\S)/g;

function isOnePassword(run: string): boolean {
  if (
    !/\w[^\w\s]?[(),;<>[\]{}]+[^\w\s]?\w/.test(run) ||
    !/\d/.test(run) ||
    /[=:"'\\]|\(\)|[,;.]$|;.*;|,.*,|^[a-z][\w.-]*[,;]/.test(run)
  )
    return false;
  return (
    /[!@#$%^&*]/.test(run) &&
    looksLikePassword(run) &&
    oddness(run) > 0.25 &&
    !isExpression(run) &&
    !isHarmlessValue(run)
  );
}

function trimMatch(text: string, match: RegExpExecArray): Span {
  let [start, end] = [match.index, matchEnd(match)];
  if (text.startsWith("**", start)) start += 2;
  // The rest of a query after a hidden value, an index, or the case of a test.
  if (text[start - 1] === "]" || /\w\[$/.test(text.slice(Math.max(0, start - 2), start)))
    return { start, end: start };
  // A mail's Message-ID.
  if (text[start - 1] === "<" && text[end] === ">" && /^[\w.+=$%-]+@[\w.-]+$/.test(match[0]))
    return { start, end: start };
  while (end > start && ".?".includes(text.charAt(end - 1)) && !text.endsWith("...", end)) end--;
  if (text.endsWith("**", end) && !text.endsWith("***", end)) end -= 2;
  return { start, end };
}

/** The candidates of a text, in order. Without a test of which words are worth judging, all are, and rows of words too. */
export function findSecretCandidates(
  text: string,
  isWorthJudging?: (word: string) => boolean,
): SecretCandidate[] {
  const candidates: SecretCandidate[] = [];
  const add = ({ start, end }: Span): void => {
    const value = text.slice(start, end);
    const look = value.length >= 4 ? classifyLook(value) : undefined;
    if (look) candidates.push({ start, end, text: value, look });
  };
  eachMatch(WORD, text, (match) => {
    if (isWorthJudging?.(match[0]) === false) return undefined;
    // A name before its value, or a function before its arguments.
    const isLabel =
      text.startsWith(":~", matchEnd(match)) ||
      /[&?][a-z_]+=$/.test(match[0].slice(-24)) ||
      matchAt(/=|\([ -~]|["']?: ?["'[{]/y, text, matchEnd(match));
    if (!isLabel && !":[\\".includes(match[0].charAt(0))) add(trimMatch(text, match));
    return undefined;
  });
  if (isWorthJudging) return candidates;
  eachMatch(SPACED, text, (match) => {
    add({ start: match.index, end: matchEnd(match) });
    return undefined;
  });
  for (const { 0: run, index } of text.matchAll(WITH_PUNCTUATION))
    if (isOnePassword(run))
      candidates.push({ start: index, end: index + run.length, text: run, look: "weak" });
  return candidates.sort((a, b) => a.start - b.start || b.end - a.end);
}
