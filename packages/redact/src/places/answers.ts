import { isSecretValue } from "../judge/secret-value.ts";
import { lineBefore, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import type { SecretName } from "./cues.ts";

/** The rest of a question that is about the password itself, perhaps a speaker's name, and "it's" with one word. */
const ANSWER =
  /(?: (?:for|of|on|to|did|do|does|again)\b[^\n.?]{0,60})?\?\s{1,12}(?:> |[\w@. ]{1,20}: )?[Ii]t(?:['’]s| is| was) ([A-Za-z]{5,40})(?=[.!]?[ \t]{0,40}(?:$|[\r\n]))/y;

/** The plain word in "What's the password? It's swordfish". Other answers stand out by themselves, and are found nearby. */
export function findInAnswer(text: string, name: SecretName): Span[] | undefined {
  if (name.kind !== "password" || !text.slice(name.end, name.end + 80).includes("?")) return undefined;
  if (!/\b(?:what|which)(?:['’]?s| is| was)?(?: [\w'’-]+){0,3} $/i.test(lineBefore(text, name.start, 60)))
    return undefined;
  const answer = matchAt(ANSWER, text, name.end);
  const word = answer?.[1] ?? "";
  return answer && isSecretValue(word, { name: name.text, kind: name.kind, form: "data" })
    ? [{ start: matchEnd(answer) - word.length, end: matchEnd(answer) }]
    : undefined;
}
