import { isGenerated, isHex, isScrambled } from "../judge/randomness.ts";
import { isWordChain, looksChosen } from "../judge/verdict.ts";
import { endOf, lineBefore, matchAt } from "../scan.ts";
import { MARK, type Span } from "../span.ts";
import { userNameLength } from "./logins.ts";
import type { Name } from "./named.ts";
import { readValue, type Value } from "./read-value.ts";
import { OPENING, type Sentence, withWord } from "./sentence.ts";
import { toldSecret } from "./told.ts";

const REACH = 110;
const MOST_WORDS = 16;
const GAP = /[ \t\u3000]{0,12}/y;
const WRAP = / ?\r?\n(?: {1,4}| ?(?:\/\/|[#>]) )?(?=[\w"'`])/y;
const BELOW = / ?(?:\r?\n){1,2}(?:```\w{0,9}\r?\n)?[ \t]{0,8}(?=\S{1,200}(?<!:)(?:$|[\r\n]))/y;
const SIGN = /->|=>|['’]s(?= )|[:=：＝→(（—–]|[-/](?= )|[,，、)）]|[\u3400-\u9fff]{1,40}/y;
const SECOND_VALUE =
  /,? (?:to|and|or|not|now|instead of|rather than|\(?(?:was|previously|formerly)) | ?(?:->|→|\/ |[,，]?(?:[修更]?[改换][为成]|而?不是|[新现][\u3400-\u9fff]{0,4}[是为]))/y;
const NEXT_SENTENCE =
  /[.;]\s{1,2}(?:(?:[Tt]he |[Ii]ts )?(?:[Nn]ew |current )?(?:one|value)|[Ii]t)(?: (?=is |was )|(?=:|'s ))/y;
const NAME_END = /(?:`|\*\*|”|["'](?= (?:is|was|to) | ?[是为]))?(?:(?='s )|(?![!-(*+/<-@[-`{-~]))/y;
const ATTRIBUTE = /^[@:]?[A-Za-z_][\w.:-]*=(?:["'{$]|[\w-]*$(?<!=))|^[[{]|^#[\da-f]{3,8}$/;
const TOLD_BEFORE =
  /(?:(?: (?:as|is|was|for)|,| \() ?(?:the|a|an|our|my|its|their)(?: [\w-]{1,20}){0,3} | as (?:[\w-]{1,20} ){0,2}| (?:when|if) (?:asked|prompted|it asks) for (?:the |a )?| ?(?:作为|当作|就?是)[\u3400-\u9fff]{0,8} ?)$/;
/** "Move the password to Vault2" names a destination, where "change the password to" names a value. So does "pin owner/repo-token to". */
const MOVED =
  /\b(?:add|mov|send|pass|giv|bind|writ|sav|cop|migrat|renam|attach|append|convert|map|expos|leak|log)\w{0,4} (?:(?:the|a|an|\w{1,12}'s) )?$|\b(?:pin|bump|upgrad)\w{0,3} [\w.-]{1,24}\/$/i;
const REPLACED = /\b(?:replac|swapp?|overrid|overwr[io]t)\w{0,3} (?:[\w-]{1,20} ){0,4}$/i;

const inWord = (character: string): boolean =>
  character >= "0" && character <= "z" && !":=".includes(character);

/** The start of the next word. A sentence runs on over a line break only as wrapped prose does, or after a colon. */
function nextWord(text: string, at: number, said: string): number {
  const breaks = text[at] === "\n" || text[at] === "\r" || text[at + 1] === "\n";
  const wraps = breaks && (/(?:^| [a-z]+,?)$/.test(said.slice(-24)) ? WRAP : /[:：]$/.test(said) && BELOW);
  return at + ((wraps && matchAt(wraps, text, at)) || matchAt(GAP, text, at) || [""])[0].length;
}

/** An attribute, an assignment or a bracket: where one of these comes, the sentence is over, if it ever was one. */
function isCode(text: string, value: Value): boolean {
  if (value.quoted || value.text === MARK) return false;
  const opensQuote = value.text.endsWith("=") && /["']/.test(text.charAt(value.end));
  return (
    (opensQuote || ATTRIBUTE.test(value.text)) &&
    (value.text.includes('="') || !isScrambled(value.text) || /^[a-z_]{3,20}=/.test(value.text))
  );
}

function findAfter(text: string, name: Name): Span[] {
  const spans: Span[] = [];
  const closing = text[name.start - 1] === "$" ? null : matchAt(NAME_END, text, name.end);
  if (!closing) return spans;
  // Right after an identifier, a value is more often its type or its argument.
  const isWord = /^[A-Za-z]?[a-z]*$|^[A-Z_]+$|\s|[^ -~]/.test(name.text);
  let sentence: Sentence = OPENING;
  for (let at = endOf(closing), words = 0; at < name.end + REACH && words < MOST_WORDS; words++) {
    at = nextWord(text, at, sentence.said || (name.text > "~" ? name.text : ""));
    const resumed = text[at] === "." || text[at] === ";" ? matchAt(NEXT_SENTENCE, text, at) : null;
    if (resumed) at = endOf(resumed);
    const sign = matchAt(SIGN, text, at)?.[0];
    // The same name again starts a sentence of its own.
    if (sentence.said !== "" && text.startsWith(name.text, at) && !inWord(text.charAt(at + name.text.length)))
      break;
    const value = sign
      ? undefined
      : readValue(text, at + (sentence.link ? userNameLength(text, at, name) : 0));
    if (value && (value.next === at || isCode(text, value))) break;
    const counts = value && (isWord || sentence.said !== "" || isGenerated(value.text));
    const told = counts ? toldSecret(text, value, name, sentence) : undefined;
    const word = sign ?? value?.text.toLowerCase() ?? "";
    at = Math.max(value?.next ?? at + word.length, told?.end ?? 0);
    if (told) spans.push({ start: told.start, end: told.end });
    if (told || value?.text === MARK) {
      const second = matchAt(SECOND_VALUE, text, at);
      if (!second) break;
      at = endOf(second);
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

/** "Use hunter2 as the password", "hunter2 is the admin password", 用 hunter2 作为密码. */
function findBefore(text: string, name: Name): Span[] {
  const before = lineBefore(text, name.start, 140);
  const link = TOLD_BEFORE.exec(before);
  if (
    !link ||
    !matchAt(/$|[^\w ]|\s(?:for|on|in|of|to|when|until|and|we|now|while|here|that|from)\b/y, text, name.end)
  )
    return [];
  let start = link.index;
  while (start > 0 && before.charAt(start - 1) > " " && before.charAt(start - 1) <= "~") start--;
  const value = readValue(text, name.start - before.length + start);
  const isUsed = link[0].startsWith(" for") && /\bus(?:e[ds]?|ing) $/i.test(before.slice(0, start));
  const isWeak = !isUsed && !/^ ?(?:as|is|was|when|if|[^ -~])/.test(link[0]);
  const standsOut = isWeak
    ? isGenerated(value.text) && !isHex(value.text)
    : looksChosen(value.text) || isGenerated(value.text) || isWordChain(value.text);
  const told = standsOut && toldSecret(text, value, name, { link: "to", onTopic: true, said: "" });
  return told ? [told] : [];
}

/** Secrets that a sentence tells, in English or Chinese. */
export function findInProse(text: string, name: Name): Span[] {
  // Most sentences about keys and tokens hold nothing that could be one.
  const near = text.slice(Math.max(0, name.start - 140), name.end + REACH + 20);
  if (
    name.kind !== "password" &&
    name.kind !== "secret" &&
    !/[\dA-Z][!-~]{7}|\d(?<=[!-~]{8})|\b[a-z]{24}/.test(near)
  )
    return [];
  return [...findBefore(text, name), ...findAfter(text, name)];
}
