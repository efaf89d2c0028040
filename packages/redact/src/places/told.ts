import { isHarmless } from "../judge/harmless.ts";
import { lookOf } from "../judge/looks.ts";
import { isGenerated, isHex, isScrambled, oddness } from "../judge/randomness.ts";
import { isGrouped, isSecret, isTypeName, isWordChain, looksChosen } from "../judge/verdict.ts";
import { lineBefore, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";
import type { Name } from "./cues.ts";
import { type Value, wholeOf, withFollowingWords } from "./read-value.ts";
import type { Sentence } from "./sentence.ts";

/** The end is checked ahead, and so once, not after each dot. */
const IDENTIFIER = /^(?:[A-Za-z_$.]*\$)?(?=[A-Za-z_.()]*$)[A-Za-z_.]*(?:[a-z][A-Z]|[_.(])|^--?[a-z]/;

const CLAUSE_END = /$|[.,;)](?:\s|$)|\r?\n(?![a-z])|[，。；]| (?:for|on|until|and|now|but|so|because|\() ?/y;
const STATED =
  /(?:^| )(?:is|was|(?:set|changed|reset|defaults) to|[\u2e80-\u9fff]*[是为為成])(?: now| still| just| [:：])?$/;

function isToldHex(text: string, name: Name, { link, onTopic, said }: Sentence): boolean {
  if (
    name.kind === "hint" &&
    text.length !== 32 &&
    !(link === "is" && /sk|key/i.test(name.text) && text.length === 64)
  )
    return false;
  // A GPG key's id has 16 digits. A commit's has 40, and is cited in brackets, after a dash or after "from".
  const cited = /(?:[,(（—–/-]|from|of)$/.test(said);
  const likeId =
    link !== "is" && (text.length === 16 ? /^sign/i.test(name.text) : text.length === 40 && cited);
  // "Token 0x…" is a coin's address.
  if (link === "next" && text.length === 42 && text.startsWith("0x") && /token$/i.test(name.text))
    return false;
  return onTopic && (link !== undefined || said === " ,") && !likeId && !isHarmless(text);
}

function isToldPassword({ text, quoted }: Value, name: Name, link: Sentence["link"]): boolean {
  const place = { name: name.text, kind: name.kind };
  if (isWordChain(text))
    return (link !== "next" || text.split(/[-._]/).length > 3) && isSecret(text, { ...place, form: "line" });
  if (quoted && (looksChosen(text) || name.kind === "password" || lookOf(text) === "words")) {
    const isIdentifier = IDENTIFIER.test(text) && !isGenerated(text, 12);
    const standsOut =
      link !== "next" || looksChosen(text) || text.includes(" ") || /^password$/i.test(name.text);
    return !isIdentifier && standsOut && isSecret(text, { ...place, form: "quoted" });
  }
  if (/^\d{4,5}$/.test(text)) return (name.foreign || /pin|puk|passcode/i.test(name.text)) && link !== "next";
  const standsOut = looksChosen(text) || isGenerated(text);
  return standsOut && isSecret(text, { ...place, form: looksChosen(text) ? "inline" : "line" });
}

function isTold(value: Value, after: string, name: Name, sentence: Sentence): boolean {
  const { text } = value;
  // "The default password, hunter2, must go".
  const inCommas = sentence.said === " ," && after === "," && !value.quoted;
  const link = sentence.onTopic ? (inCommas ? "next" : sentence.link) : undefined;
  if (text.length < 3 || (text.length < 16 && !link)) return false;
  if (isHex(text) && text.length >= 16) return isToldHex(text, name, sentence);
  if (!link || isTypeName(text)) return false;
  // An abbreviated commit id.
  if (name.kind !== "password" && /^[\da-f]{7,12}$/.test(text)) return false;
  if (name.kind === "password" || name.kind === "secret") return isToldPassword(value, name, link);
  const generated =
    (isGenerated(text, 10) &&
      (/\d/.test(text) || text.length >= 24 || (text.length >= 16 && isScrambled(text)))) ||
    isGrouped(text);
  if (name.kind === "hint" && oddness(text) < (link === "is" && text.length >= 24 ? 0.36 : 0.42))
    return false;
  if (name.kind === "hint" && link !== "is" && !isScrambled(text)) return false;
  const chosen =
    name.kind === "token" &&
    link === "is" &&
    /^[^\s.-]{8,64}$/.test(text) &&
    /\d\d(?![A-Z][a-z])/.test(text) &&
    looksChosen(text);
  return (generated || chosen) && isSecret(text, { name: name.text, kind: name.kind, form: "data" });
}

/** A plain word, or several, that end the clause "the password is …". */
function toldInWords(text: string, value: Value, name: Name, { link, said }: Sentence): Span | undefined {
  if (name.kind !== "password" || value.quoted || /(?<!s)s$|^pin$|^pwd$/i.test(name.text)) return undefined;
  const place = { name: name.text, kind: name.kind };
  // Right after "password", words are more often a compound: "password validation API".
  const words = (link !== "next" || /phrase$/i.test(name.text)) && withFollowingWords(text, value);
  if (words && isSecret(words.text, { ...place, form: "line" })) return words;
  if (!STATED.test(said) || !matchAt(CLAUSE_END, text, value.end)) return undefined;
  // "A password is …" and "the trouble with the password is …" speak of passwords at large.
  if (/\b(?:an?|any|each|every|(?:with|about|of) the) $/i.test(lineBefore(text, name.start, 12)))
    return undefined;
  const isWord = /^(?:[A-Z]?[a-z]{4,40}|[A-Z]?[a-z]+(?:[A-Z][a-z]+){2,9})$/.test(value.text);
  return isWord && isSecret(value.text, { ...place, form: "data" }) ? value : undefined;
}

/** The secret, if that is what `value` is at this point of a sentence about `name`. */
export function toldSecret(text: string, value: Value, name: Name, sentence: Sentence): Span | undefined {
  if (value.text === "") return undefined;
  if (isTold(value, text.charAt(value.next), name, sentence)) return wholeOf(text, value);
  return sentence.link && sentence.onTopic ? toldInWords(text, value, name, sentence) : undefined;
}
