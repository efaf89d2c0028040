import { type Kind, kindOfName, NAME_PART } from "../judge/names.ts";
import { isGenerated } from "../judge/randomness.ts";
import { eachMatch, endOf } from "../scan.ts";
import type { Span } from "../span.ts";
import { findAssigned } from "./assignments.ts";
import { findInMarkup } from "./markup.ts";
import { findInProse } from "./prose.ts";

/** A word or identifier that names a secret. */
export interface Name extends Span {
  text: string;
  kind: Kind;
}

const LONGEST_NAME = 80;

function inName(character: string): boolean {
  return (
    (character >= "a" && character <= "z") ||
    (character >= "A" && character <= "Z") ||
    (character >= "0" && character <= "9") ||
    character === "_" ||
    character === "-"
  );
}

function widen(text: string, match: RegExpExecArray): Span {
  let start = match.index;
  let end = endOf(match);
  if (!inName(text.charAt(start))) return { start, end };
  const continues = (at: number, step: number): boolean =>
    inName(text.charAt(at)) || (text[at] === "." && inName(text.charAt(at + step)));
  while (match.index - start < LONGEST_NAME && continues(start - 1, -1)) start--;
  while (end - match.index < LONGEST_NAME && continues(end, 1)) end++;
  // The n of an escaped line break is not part of the name.
  if (text[start - 1] === "\\" && start < match.index && "nrt".includes(text.charAt(start))) start++;
  return { start, end };
}

/** In "API key" or "primary key", the word before tells which kind of key it is. */
function phrase(text: string, { start, end }: Span): string {
  const word = text.slice(start, end);
  if (!/^(?:keys?|token|pass|phrase)$/i.test(word)) return word;
  const before = /[A-Za-z\d]+\s$/.exec(text.slice(Math.max(0, start - 16), start))?.[0] ?? "";
  const isVerb =
    /^pass$/i.test(word) &&
    !/^(?:db|admin|root|user|smtp|ftp|ssh|wifi)\s$/i.test(before) &&
    !/^["']? ?[:=]|^>/.test(text.slice(end, end + 3));
  return isVerb ? "" : before + word;
}

/** Secrets that follow, or go just before, a name such as `password`, `API_KEY` or 密钥. */
export function findNamed(text: string): Span[] {
  const spans: Span[] = [];
  eachMatch(NAME_PART, text, (match) => {
    const { start, end } = widen(text, match);
    const word = text.slice(start, end);
    // Base64 spells "key" or "pw" now and then.
    if (word.length >= 24 && !/[_.-]/.test(word) && isGenerated(word)) return end;
    const called = /^[=:]\S|^ ?= ?["']/.test(text.slice(end, end + 4)) ? word : phrase(text, { start, end });
    const kind = kindOfName(called);
    if (!kind) return end;
    const name = { start, end, text: called, kind };
    const found = findAssigned(text, name) ?? findInMarkup(text, name) ?? findInProse(text, name);
    for (const span of found) spans.push(span);
    return Math.max(end, found.at(-1)?.end ?? 0);
  });
  return spans;
}
