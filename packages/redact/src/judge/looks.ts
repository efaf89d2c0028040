import { isHarmlessValue, isNameOfThing, isNotation } from "./harmless.ts";
import { wordsInName } from "./names.ts";
import { isHex, isJumbled, isRandom, looksMachineMade, oddness } from "./randomness.ts";
import {
  isExpression,
  isGrouped,
  isPassphrase,
  isTypeName,
  isWordChain,
  looksLikePassword,
} from "./secret-value.ts";
import { isOrdinaryWord, isProductName, isTechnicalTerm } from "./words.ts";

/**
 * What a value looks like by itself.
 * - `key`: long and random, in both cases of letters. `random`: the same, but as short as many an id.
 * - `code`: generated in one case, as a second factor's seed or a recovery code is. `short`: the same, under 16 characters.
 * - `hex`: a key or a digest. `id`: a UUID, a commit id or `cus_…`, which is seldom a secret.
 * - `strong`: letters, digits and a sign. `chosen`: a word and a number. `weak`: anything else with a digit or sign.
 * - `words`: a passphrase. `digits`: a PIN or a one-time code.
 */
export type ValueLook =
  "key" | "random" | "code" | "hex" | "id" | "strong" | "chosen" | "weak" | "short" | "words" | "digits";

const SHORTEST_KEY = 20;
/** Longer base64 is a file or a message. */
const LONGEST_KEY = 180;

function classifyRandom(value: string): ValueLook | undefined {
  // A path or a file name with a random part.
  const isPath = /^\/?[a-z]{3,20}\/[a-z]{3}|^\/?(?:[a-z]{5,20}|\d{4})\/|\.[a-z]{2,5}$|\/--?/.test(value);
  const isBase64 = /^[A-Za-z\d+/]+=*$/.test(value) && /[+=]/.test(value);
  if (isPath && !isBase64) return undefined;
  const prefix = /^(?:[a-z]{2,12}[_-](?:\d{1,9}[_-])?){1,3}(?=[A-Za-z\d]{12,200}$)/.exec(value)?.[0];
  if (prefix)
    return /(?:^|[_-])(?:sk|pat|secret|tok(?:en)?|api|(?:api)?key|live)[_-]/.test(prefix) ? "key" : "id";
  const isData =
    value.length > LONGEST_KEY || /^(?:eyJ|Qm.{44}$|[13][^\W_0OIl]{32,33}$|MII|H4sI|_Z|UC.{22}$)/.test(value);
  return value.length < SHORTEST_KEY || isData || /(?:^|\.)[A-Za-z]?[a-z]+(?:\.|$)/.test(value)
    ? "random"
    : "key";
}

function classifySpaced(value: string): ValueLook | undefined {
  const joined = value.replaceAll(" ", "");
  if (/^\d+$/.test(joined)) return "digits";
  if (/^\w{4}(?: \w{4})+$/.test(value) && oddness(joined) > 0.3) return isHex(joined) ? undefined : "code";
  const words = value.split(" ");
  return words.every((word) => word.length > 2) &&
    isPassphrase(value, "line") &&
    words.filter(isOrdinaryWord).length <= words.length / 4
    ? "words"
    : undefined;
}

function classifyChosen(value: string): ValueLook | undefined {
  if (!looksLikePassword(value) || isExpression(value) || isTypeName(value) || isNameOfThing(value))
    return undefined;
  if (!/\d|\w[@!$]\w|!$/.test(value)) return undefined;
  const words = wordsInName(value);
  if (
    words.length > 1 &&
    words.some((word) => word.length > 3 && isOrdinaryWord(word)) &&
    !/[!@#$%^&*]/.test(value)
  )
    return "weak";
  const [, stem = "", number = ""] = /^(.*?)[-_#@]?(\d*)$/.exec(value) ?? [];
  if (isProductName(stem)) return /^(?:user|test|demo)/i.test(stem) ? "weak" : undefined;
  const isReference = /^[\w.-]+[#@!]\d+$/.test(value) && !/^[A-Z][a-z]/.test(value);
  if (/\d/.test(value) && /[a-z]/.test(value) && /.[!@#$%^&*]/.test(value) && value.length >= 8)
    return isReference ? "chosen" : "strong";
  if (
    /^[A-Z\d]+$|^[a-z\d]+$/.test(value) &&
    looksMachineMade(value, 8) &&
    oddness(value) > 0.5 &&
    !/^\w{5,}\d{3}$/.test(value)
  )
    return "short";
  return number.length > 1 && stem.length > 3 && /[a-z]/.test(stem) && !/[-.]/.test(value)
    ? "chosen"
    : "weak";
}

/** How a value that stands anywhere looks, if it could be a secret at all. */
export function classifyLook(whole: string): ValueLook | undefined {
  const value = whole.slice(0, 300).replace(/^base64:/, "");
  if (value.includes(" ")) return classifySpaced(value);
  if (/^\d+$/.test(value)) return "digits";
  // Most words are letters, or names and paths made of them.
  if (!/[\d!@#$%^&*+=~?]/.test(value) && !isJumbled(value) && !isWordChain(value))
    return isGrouped(value) && oddness(value) > 0.35 && !isHarmlessValue(value) ? "short" : undefined;
  if (isNotation(value) || isHarmlessValue(value)) return undefined;
  if (isGrouped(value) && !/^[a-z-]+$/.test(value)) return "code";
  if (isHex(value) && value.length >= 16)
    return /^(?:0x)?(?:\w{16,24}|\w{40}|\w{8}-.*)$/.test(value) ? "id" : "hex";
  if (isRandom(value) && !isTypeName(value))
    return /[!@#$%^&*]/.test(value) ? "strong" : classifyRandom(value);
  if (
    /^(?:[A-Z\d]+=*|(?:[a-z\d]{6}\.)?[a-z\d]+)$/.test(value) &&
    looksMachineMade(value) &&
    !isTechnicalTerm(value)
  )
    return "code";
  if (/^[a-z]{2,12}_\w+$/.test(value) && looksMachineMade(value, 20)) return "id";
  return isWordChain(value) ? "words" : classifyChosen(value);
}
