import { type Kind, kindOfName, NAME_PART } from "../judge/names.ts";
import { isGenerated } from "../judge/randomness.ts";
import { eachMatch, endOf, includesAny, lineBefore, matchAt } from "../scan.ts";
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
// In a row of names with one sign between them, only the last few can have a value. Judging each would be slow.
const MORE_NAMES =
  /(\W{1,2})(?:(?:[a-z]{1,12}[_-]?)?(?:token|key|secret|pass|password|pwd?|auth|cookie|密码|密钥)\1){3}|([=:])(?:[a-z_.-]{1,30}\2){8}/y;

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

/** Base64 spells "key" or "pw" now and then. */
function isInBase64(text: string, { start, end }: Span): boolean {
  const word = text.slice(start, end);
  if (word.length >= 24) return !/[_.-]/.test(word) && isGenerated(word);
  if ((text[start - 1] !== "/" && text[start - 1] !== "+") || text[end] === "=" || text[end] === ":")
    return false;
  const before = text.slice(Math.max(0, start - 24), start);
  return /^[A-Za-z\d+/]{24}$/.test(before) && isGenerated(before);
}

const OWNS_PASS = ["db ", "admin ", "root ", "user ", "smtp ", "ftp ", "ssh ", "wifi "];

/** Alone, "pass" is nearly always a verb. It is a password before an operator, after its owner or after a user name. */
function meansPassword(text: string, { start, end }: Span): boolean {
  const before = lineBefore(text, start, 60).toLowerCase();
  if ([":", "=", ">", '":', "':", " =", " :"].some((sign) => text.startsWith(sign, end))) return true;
  if (OWNS_PASS.some((owner) => before.endsWith(owner))) return true;
  return (
    includesAny(before, ["user", "login"]) &&
    /\b(?:user(?:name)?|login):? \S{1,40} (?:[/|] |and )?$/.test(before)
  );
}

/** In "API key" or "primary key", the word before tells which kind of key it is. */
function phrase(text: string, span: Span): string {
  const word = text.slice(span.start, span.end);
  const lowerCase = word.toLowerCase();
  if (word === "sshpass" || (lowerCase === "pass" && !meansPassword(text, span))) return "";
  const before = word === "key" || word === "htpasswd" ? lineBefore(text, span.start, 40) : "";
  // "Cache restored from key: …", and the file that `htpasswd` is given.
  if (before !== "" && /^Cache [a-z ]+ (?:from|with|for|the) $|htpasswd -\S+ \S*\.$/.test(before)) return "";
  const assigns =
    text[span.end] === "=" || text.startsWith(' = "', span.end) || text.startsWith(" = '", span.end);
  if (
    assigns ||
    text[span.start - 1] !== " " ||
    !["key", "keys", "token", "pass", "phrase"].includes(lowerCase)
  )
    return word;
  let start = span.start - 1;
  while (span.start - start < 16 && inName(text.charAt(start - 1))) start--;
  // A list's bullet is no owner.
  return text.slice(start, span.end).replace(/^[- ]+/, "");
}

/** Secrets that follow, or go just before, a name such as `password`, `API_KEY` or 密钥. */
export function findNamed(text: string, lowerCase: string): Span[] {
  const spans: Span[] = [];
  eachMatch(NAME_PART, lowerCase, (match) => {
    const { start, end } = widen(text, match);
    const word = text.slice(start, end);
    if (matchAt(MORE_NAMES, lowerCase, end) || isInBase64(text, { start, end })) return end;
    const called = phrase(text, { start, end });
    const kind = kindOfName(called);
    // "PUBLIC KEY-----" ends an armour line.
    if (!kind || word.endsWith("---")) return end;
    const name = { start, end, text: called, kind };
    const found = findAssigned(text, name) ?? findInMarkup(text, name) ?? findInProse(text, name);
    // "Pin" is mostly what is done to a dependency.
    const needsDigits = called === "pin" || called === "Pin";
    for (const span of found)
      if (!needsDigits || /^\d+$/.test(text.slice(span.start, span.end))) spans.push(span);
    return Math.max(end, found.at(-1)?.end ?? 0);
  });
  return spans;
}
