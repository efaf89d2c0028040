import { isIdOrDigestInContext } from "../judge/ids-in-context.ts";
import { classifyLook } from "../judge/looks.ts";
import { isListedDigest } from "../nearby/columns.ts";
import { findCells } from "../nearby/tables.ts";
import { lazy } from "../scan.ts";
import type { Span } from "../span.ts";
import { findInAnswer } from "./answers.ts";
import { findAssigned } from "./assignments.ts";
import { type Cue, isSecretName, type SecretName } from "./cues.ts";
import { findInMarkup } from "./markup.ts";
import { findInProse } from "./prose.ts";

/** A name in another language with Latin letters, whose sentence would be misread as English. */
const isLatin = (text: string, name: SecretName): boolean =>
  name.foreign && text.charAt(name.start) < "\u0370";

function isCredible(text: string, name: SecretName, { start, end }: Span): boolean {
  const value = text.slice(start, end);
  // "Pin" is mostly what is done to a dependency.
  if (name.text === "pin" || name.text === "Pin") return /^\d+$/.test(value);
  // We know the ordinary words of English only. Among other scripts, a Latin word stands out.
  if (!name.foreign || /[\d!@#$%^&*_=+/]/.test(value) || classifyLook(value)) return true;
  return isLatin(text, name) ? text[name.end] === "=" : /^[A-Za-z]+$/.test(value);
}

/** Secrets that follow a name such as `password`, `API_KEY` or 密钥. */
export function findNamed(text: string, cues: readonly Cue[]): Span[] {
  const spans: Span[] = [];
  const cells = lazy(() => findCells(text));
  let read = 0;
  for (const name of cues) {
    if (!isSecretName(name) || name.start < read) continue;
    const found =
      findAssigned(text, name) ??
      findInMarkup(text, name) ??
      findInAnswer(text, name) ??
      (isLatin(text, name) ? [] : findInProse(text, name));
    for (const span of found)
      if (
        isCredible(text, name, span) &&
        !isIdOrDigestInContext(text, name, span) &&
        !isListedDigest(text, span, cells)
      )
        spans.push(span);
    read = found.at(-1)?.end ?? read;
  }
  return spans;
}
