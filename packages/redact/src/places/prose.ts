import { isScrambled, looksMachineMade } from "../judge/randomness.ts";
import { lineBefore, matchAt, matchEnd } from "../scan.ts";
import { REDACTED_MARK, type Span } from "../span.ts";
import type { SecretName } from "./cues.ts";
import { userNameLength } from "./logins.ts";
import { readValue, type Value } from "./read-value.ts";
import { SENTENCE_START, type Sentence, withWord } from "./sentence.ts";
import { findStatedSecret } from "./stated-secret.ts";

const REACH = 110;
const MOST_WORDS = 16;
const GAP = /[ \t\u3000]{0,12}/y;
const WRAP = / ?\r?\n(?: {1,4}| ?(?:\/\/|[#>]) )?(?=[\w"'`])/y;
const BELOW = /\s{1,12}(?=[A-Za-z]{4,40}(?:$|[\r\n]))/y;
const SIGN = /->|=>|['’]s(?= )|[:=：＝→(（—–]|[-/](?= )|[,，、)）]|[\u3400-\u9fff]{1,40}/y;
const SECOND_VALUE =
  /,? (?:to|and|or|not|now|instead of|rather than|\(?(?:was|previously|formerly)) | ?(?:->|→|\/ |[,，]?(?:[修更]?[改换][为成]|而?不是|[新现][\u3400-\u9fff]{0,4}[是为]))/y;
const NEXT_SENTENCE =
  /[.;]\s{1,2}(?:(?:[Tt]he |[Ii]ts )?(?:[Nn]ew |current )?(?:one|value)|[Ii]t)(?: (?=is |was )|(?=:|'s ))/y;
const NAME_END = /(?:`|\*\*|”|["'](?= (?:is|was|to) | ?[是为]))?(?:(?='s )|(?![!-(*+/<-@[-`{-~]))/y;
const ATTRIBUTE = /^[@:]?[A-Za-z_][\w.:-]*=(?:["'{$]|[\w-]*$(?<!=))|^[[{]|^#[\da-f]{3,8}$/;
/** "Move the password to Vault2" names a destination, where "change the password to" names a value. So does "pin owner/repo-token to". */
const MOVED =
  /\b(?:add|mov|send|pass|giv|bind|writ|sav|cop|migrat|renam|attach|append|convert|map|expos|leak|log)\w{0,4} (?:(?:the|a|an|\w{1,12}'s) )?$|\b(?:pin|bump|upgrad)\w{0,3} [\w.-]{1,24}\/$/i;
const REPLACED = /\b(?:replac|swapp?|overrid|overwr[io]t)\w{0,3} (?:[\w-]{1,20} ){0,4}$/i;

const inWord = (character: string): boolean =>
  character >= "0" && character <= "z" && !":=".includes(character);

/** The start of the next word. A sentence runs on over a line break only as wrapped prose does, or after "is:". */
function nextWord(text: string, at: number, said: string): number {
  const breaks = text[at] === "\n" || text[at] === "\r" || text[at + 1] === "\n";
  const wraps = breaks && (/ [a-z]+,?$/.test(said.slice(-24)) ? WRAP : said.endsWith(" is :") && BELOW);
  return at + ((wraps && matchAt(wraps, text, at)) || matchAt(GAP, text, at) || [""])[0].length;
}

/** An attribute, an assignment or a bracket: where one of these comes, the sentence is over, if it ever was one. */
function isCode(text: string, value: Value): boolean {
  if (value.quoted || value.text === REDACTED_MARK) return false;
  const opensQuote = value.text.endsWith("=") && /["']/.test(text.charAt(value.end));
  return (
    (opensQuote || ATTRIBUTE.test(value.text)) &&
    (value.text.includes('="') ||
      value.text.endsWith("]") ||
      !isScrambled(value.text) ||
      /^[a-z_]{3,20}=/.test(value.text))
  );
}

/** Secrets that an English or Chinese sentence tells, where grammar makes even a plain word or a UUID one. */
export function findInProse(text: string, name: SecretName): Span[] {
  const spans: Span[] = [];
  // Most sentences about keys and tokens hold nothing that could be one.
  const takesWords = name.kind === "password" || name.kind === "secret";
  if (
    !takesWords &&
    !/[\dA-Z][!-~]{7}|\d(?<=[!-~]{8})|\b[a-z]{24}/.test(text.slice(name.end, name.end + REACH + 20))
  )
    return spans;
  const closing = text[name.start - 1] === "$" ? null : matchAt(NAME_END, text, name.end);
  // In a list of columns, what follows the last one is not its value.
  if (!closing || (text[name.end] === ")" && /[(,] ?$/.test(lineBefore(text, name.start, 2)))) return spans;
  // Right after an identifier, a value is more often its type or its argument.
  const isWord = /^[A-Za-z]?[a-z]*$|^[A-Z_]+$|\s|[^ -~]/.test(name.text);
  const written = text.slice(name.start, name.end);
  let sentence: Sentence = SENTENCE_START;
  for (let at = matchEnd(closing), words = 0; at < name.end + REACH && words < MOST_WORDS; words++) {
    at = nextWord(text, at, sentence.said);
    const resumed = text[at] === "." || text[at] === ";" ? matchAt(NEXT_SENTENCE, text, at) : null;
    if (resumed) at = matchEnd(resumed);
    const sign = matchAt(SIGN, text, at)?.[0];
    // The same name again starts a sentence of its own.
    if (sentence.said !== "" && text.startsWith(written, at) && !inWord(text.charAt(at + written.length)))
      break;
    const value = sign
      ? undefined
      : readValue(text, at + (sentence.link ? userNameLength(text, at, name) : 0));
    if (value && (value.next === at || isCode(text, value))) break;
    const counts = value && (isWord || sentence.said !== "" || looksMachineMade(value.text));
    const secret = counts ? findStatedSecret(text, value, name, sentence) : undefined;
    const word = sign ?? value?.text.toLowerCase() ?? "";
    at = Math.max(value?.next ?? at + word.length, secret?.end ?? 0);
    if (secret) spans.push({ start: secret.start, end: secret.end });
    if (secret || value?.text === REDACTED_MARK) {
      const second = matchAt(SECOND_VALUE, text, at);
      if (!second) break;
      at = matchEnd(second);
      sentence = { link: "to", onTopic: sentence.onTopic, said: " it", again: true };
    } else {
      const moved = word === "to" && sentence.said === "" && MOVED.test(lineBefore(text, name.start, 32));
      const replaced =
        word === "with" && sentence.said === "" && REPLACED.test(lineBefore(text, name.start, 48));
      sentence = withWord(moved ? { ...sentence, onTopic: false } : sentence, replaced ? "to" : word);
    }
  }
  return spans;
}
