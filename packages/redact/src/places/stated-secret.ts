import { isHarmlessValue } from "../judge/harmless.ts";
import { classifyLook } from "../judge/looks.ts";
import { isHex, isScrambled, looksMachineMade, oddness } from "../judge/randomness.ts";
import {
  isGrouped,
  isSecretValue,
  isTypeName,
  isWordChain,
  looksLikePassword,
} from "../judge/secret-value.ts";
import { lineBefore, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";
import type { SecretName } from "./cues.ts";
import { type Value, wholeValueSpan, withFollowingWords } from "./read-value.ts";
import type { Sentence } from "./sentence.ts";

/** The look-ahead checks the end once, rather than after each dot, which keeps matching linear. */
const IDENTIFIER = /^(?:[A-Za-z_$.]*\$)?(?=[A-Za-z_.()]*$)[A-Za-z_.]*(?:[a-z][A-Z]|[_.(])|^--?[a-z]/;

const CLAUSE_END = /$|[.,;)](?:\s|$)|\r?\n(?![a-z])|[，。；]| (?:for|on|until|and|now|but|so|because|\() ?/y;
const STATED =
  /(?:^| )(?:is|was|(?:set|changed|reset|defaults) to|[\u2e80-\u9fff]*[是为為成])(?: now| still| just| [:：])?$/;

function isStatedHex(text: string, name: SecretName, { link, onTopic, said }: Sentence): boolean {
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
  return onTopic && (link !== undefined || said === " ,") && !likeId && !isHarmlessValue(text);
}

function isStatedPassword({ text, quoted }: Value, name: SecretName, link: Sentence["link"]): boolean {
  const place = { name: name.text, kind: name.kind };
  if (isWordChain(text))
    return (
      (link !== "next" || text.split(/[-._]/).length > 3) && isSecretValue(text, { ...place, form: "line" })
    );
  if (quoted && (looksLikePassword(text) || name.kind === "password" || classifyLook(text) === "words")) {
    const isIdentifier = IDENTIFIER.test(text) && !looksMachineMade(text, 12);
    const standsOut =
      link !== "next" || looksLikePassword(text) || text.includes(" ") || /^password$/i.test(name.text);
    return !isIdentifier && standsOut && isSecretValue(text, { ...place, form: "quoted" });
  }
  if (/^\d{4,5}$/.test(text)) return (name.foreign || /pin|puk|passcode/i.test(name.text)) && link !== "next";
  const standsOut = looksLikePassword(text) || looksMachineMade(text);
  return standsOut && isSecretValue(text, { ...place, form: looksLikePassword(text) ? "inline" : "line" });
}

function isStatedSecret(value: Value, after: string, name: SecretName, sentence: Sentence): boolean {
  const { text } = value;
  // "The default password, hunter2, must go".
  const inCommas = sentence.said === " ," && after === "," && !value.quoted;
  const link = sentence.onTopic ? (inCommas ? "next" : sentence.link) : undefined;
  if (text.length < 3 || (text.length < 16 && !link)) return false;
  if (isHex(text) && text.length >= 16) return isStatedHex(text, name, sentence);
  if (!link || isTypeName(text)) return false;
  // An abbreviated commit id.
  if (name.kind !== "password" && /^[\da-f]{7,12}$/.test(text)) return false;
  if (name.kind === "password" || name.kind === "secret") return isStatedPassword(value, name, link);
  const generated =
    (looksMachineMade(text, 10) &&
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
    looksLikePassword(text);
  return (generated || chosen) && isSecretValue(text, { name: name.text, kind: name.kind, form: "data" });
}

/** A plain word, or several, that end the clause "the password is …". */
function findStatedWords(
  text: string,
  value: Value,
  name: SecretName,
  { link, said }: Sentence,
): Span | undefined {
  if (name.kind !== "password" || value.quoted || /(?<!s)s$|^pin$|^pwd$/i.test(name.text)) return undefined;
  const place = { name: name.text, kind: name.kind };
  // Right after "password", words are more often a compound: "password validation API".
  const words = (link !== "next" || /phrase$/i.test(name.text)) && withFollowingWords(text, value);
  if (words && isSecretValue(words.text, { ...place, form: "line" })) return words;
  if (!STATED.test(said) || !matchAt(CLAUSE_END, text, value.end)) return undefined;
  // "A password is …" and "the trouble with the password is …" speak of passwords at large.
  if (/\b(?:an?|any|each|every|(?:with|about|of) the) $/i.test(lineBefore(text, name.start, 12)))
    return undefined;
  const isWord = /^(?:[A-Z]?[a-z]{4,40}|[A-Z]?[a-z]+(?:[A-Z][a-z]+){2,9})$/.test(value.text);
  return isWord && isSecretValue(value.text, { ...place, form: "data" }) ? value : undefined;
}

/** The secret, if that is what `value` is at this point of a sentence about `name`. */
export function findStatedSecret(
  text: string,
  value: Value,
  name: SecretName,
  sentence: Sentence,
): Span | undefined {
  if (value.text === "") return undefined;
  if (isStatedSecret(value, text.charAt(value.next), name, sentence)) return wholeValueSpan(text, value);
  return sentence.link && sentence.onTopic ? findStatedWords(text, value, name, sentence) : undefined;
}
