import { isCommitId, isHarmlessValue, isStoreEntry } from "./harmless.ts";
import { wordsInName } from "./names.ts";
import type { NamedPlace, ValueForm } from "./place.ts";
import { isHex, isScrambled, looksMachineMade, oddness } from "./randomness.ts";
import { isPasswordWord } from "./vocabulary.ts";
import { isFunctionWord, isOrdinaryWord, isTechnicalTerm } from "./words.ts";

const CALL_OR_INDEX =
  /^[!&*(]{0,2}[A-Za-z_$@][\w$.:?!>-]*(?:\((?:$|[)"'`$&*{[(]|\d{1,5}(?:$|[,)])|[A-Za-z_][\w.]*(?:$|[,)([=:?]))|\[(?:$|["'`\]]|\w+\])|<[A-Za-z&][\w<>[\]|, ]*$|<[A-Za-z&]\w*>)/;
const MEMBER = /^[!&*$@]{0,2}[A-Za-z_$][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_$#][\w$]*){1,12}[!?]?$/;

export function isExpression(value: string): boolean {
  if (isScrambled(value) && !/[([]\)?$/.test(value) && !/^[a-z]{3,30}[.(]/.test(value)) return false;
  if (CALL_OR_INDEX.test(value)) return true;
  return (
    MEMBER.test(value) &&
    !/[a-z._]\d{2,9}$|^(?:[A-Z][a-z]+\.)+[A-Z][a-z]+\d+!?$/.test(value) &&
    !(looksMachineMade(value, 12) && /\d.*\d/.test(value)) &&
    !looksMachineMade(value, 22)
  );
}

/** `Uint8Array`, `user1Password`, `Ed25519Keypair`: the digits are inside an identifier. */
export function isTypeName(value: string): boolean {
  const [, first = "", last = ""] =
    /^([A-Za-z]{1,30}\d{1,5}(?:[kr]1)?)(?:[A-Z][a-z]{2,20}){0,3}?([A-Z][a-z]{2,20})$/.exec(value) ?? [];
  return last !== "" && (isOrdinaryWord(last) || (first.length > 3 && isTechnicalTerm(first)));
}

/** Unrelated words joined by one sign, as passphrases are made. Names in code say what they hold. */
export function isWordChain(value: string): boolean {
  const sign =
    /^[A-Za-z][a-z]{1,11}([-._])(?:[A-Za-z][a-z]{1,11}\1){1,8}[A-Za-z][a-z]{1,11}(?:[-._]?\d{1,4})?$/.exec(
      value,
    )?.[1];
  if (!sign) return false;
  const words = wordsInName(value);
  if (words.some(isFunctionWord) || namesSecret(value)) return false;
  const ordinary = words.filter(isOrdinaryWord).length;
  if (words.length === 3) return sign === "-" && ordinary === 0;
  return ordinary <= words.length / (sign === "-" ? 2 : 4);
}

/** Groups of letters and digits, as licence keys and recovery codes are printed. */
export function isGrouped(value: string): boolean {
  if (/^(?=.*\d)[\da-f]{5}-[\da-f]{5}$|^(?=.*\d)[\da-f]{4}(?:-[\da-f]{4}){2,7}$/.test(value)) return true;
  if (/^[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){2,11}$/.test(value))
    return oddness(value) > 0.15 || !/[A-Z]/.test(value);
  return (
    /^(?:[A-Za-z\d]{4}(?:-[A-Za-z\d]{4}){1,11}|[A-Za-z\d]{5}(?:-[A-Za-z\d]{5}){1,7}|[A-Za-z\d]{6}(?:-[A-Za-z\d]{6}){1,7})$/.test(
      value,
    ) && oddness(value) > 0.24
  );
}

/** Whether a value has what people add to a word to make a password of it: digits or symbols. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 5 || isTechnicalTerm(value)) return false;
  if (/^[\w.+-]+@[\w-]+\.[a-z.]{2,12}$|^--?[a-z]/.test(value)) return false;
  if (/^\d+$/.test(value)) return value.length >= 6;
  if (isScrambled(value)) return true;
  return /[A-Za-z]/.test(value) && /\d|[!@#$%^&*+=~?](?!$)|[@#$%^&]|!$(?<=[A-Z].*!)/.test(value);
}

/** A value that names a secret, like `db_password` or `accessToken`, is a variable or a label. */
function namesSecret(value: string): boolean {
  if (!/^[A-Za-z_][A-Za-z_.:/ -]*\d?$/.test(value)) return false;
  const words = wordsInName(value);
  if (words.some((word) => /^(?:super|top|very|really|my|shh+)$/.test(word))) return false;
  return words.some((word) =>
    /^(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key|apikey|credential|auth)s?$/.test(word),
  );
}

/** Several words that are not a sentence or a label. */
export function isPassphrase(value: string, form: ValueForm): boolean {
  const words = value.split(/\s+/);
  if (words.some((word) => namesSecret(word.replace(",", ""))) && !/^my |[a-z] \d{2,9}!?$/i.test(value))
    return false;
  if (form === "quoted") {
    // A capital starts a label or a message, unless what follows is too plain a list of words for that.
    if (/^[A-Z\u00c0-\u052f][^\d]*$/.test(value)) return words.length > 3 && isPassphrase(value, "line");
    return (
      (words.filter(isOrdinaryWord).length <= words.length * 0.6 || /\d\d!?$/.test(value)) &&
      !/[|=]/.test(value)
    );
  }
  if (words.length < 3 || !words.every((word) => /^[A-Za-z]+\d{0,4}!?$|^\d+$/.test(word))) return false;
  const allowed = words.length >= 12 ? 2 : 0;
  return (
    words.filter(isFunctionWord).length <= allowed &&
    words.filter(isOrdinaryWord).length <= words.length / 2 &&
    (words.length > 3 || !words.some(isOrdinaryWord))
  );
}

function isPassword(value: string, { name, kind, form }: NamedPlace): boolean {
  const isUpperCaseName = !/[a-z]/.test(name) && form === "data";
  if (/^\d+$/.test(value)) return value.length >= (kind === "password" ? 4 : 6);
  if (/\s/.test(value)) return isPassphrase(value, form);
  if (/[\u0400-\u052f\u2e80-\ud7af]/.test(value)) return /\d{3}/.test(value) && value.length <= 20;
  if (isTechnicalTerm(value)) return isUpperCaseName && /\d{3}/.test(value);
  if (namesSecret(value))
    return (
      isUpperCaseName &&
      wordsInName(value).length > 1 &&
      !wordsInName(name).includes(wordsInName(value).at(-1) ?? "")
    );
  if (looksLikePassword(value) || /^[A-Za-z\d+/]{6,300}==?$/.test(value)) return true;
  if (value.length < (kind === "password" ? 3 : 6) || !/^[A-Za-z\u00c0-\u024f]/.test(value)) return false;
  if (isOrdinaryWord(value) && !/[^a-zß-ɏ]/.test(value.slice(1))) return false;
  if (isPasswordWord(value)) return false;
  const words = wordsInName(value);
  const joined = /^[A-Za-z]+(?:[-.][A-Za-z]+){2,20}$/.test(value);
  if (words.filter(isOrdinaryWord).length > (words.length > 1 ? words.length * 0.6 : 0)) return false;
  if (form === "quoted" || form === "data")
    return kind === "password" || !/^[a-z]{0,7}$/.test(value) || isUpperCaseName;
  if (form === "inline" || form === "code")
    return kind === "password" && joined && !words.some(isFunctionWord);
  // Bare on its line, a word in camel case or with underscores is a variable or a type, except in an environment.
  if (/^[A-Z]+_[A-Z_]+$/.test(name) && /^(?:[A-Z][a-z]+){2,6}$/.test(value) && !words.some(isOrdinaryWord))
    return true;
  return kind === "password"
    ? joined || /^[a-z\u00c0-\u024f-]+$|^[A-Z][a-z]+$/.test(value)
    : /^[a-z]{10,64}$/.test(value) || value.split("-").length > 3;
}

function isToken(value: string, { name, form }: NamedPlace): boolean {
  if (value.length < 6 || /[^!-~]/.test(value) || isTechnicalTerm(value)) return false;
  const isUpperCaseName = !/[a-z]/.test(name) && name.includes("_");
  if (/^\d+$/.test(value)) return value.length >= (/key|auth|access|api/i.test(name) ? 8 : 15);
  if (namesSecret(value)) return false;
  if (isScrambled(value) && oddness(value) > 0.55 && (form === "quoted" || form === "data")) return true;
  if (
    value.length >= 8 &&
    /^[A-Za-z\d].*[!@#]/.test(value) &&
    /\d/.test(value) &&
    looksLikePassword(value) &&
    form !== "inline" &&
    form !== "code"
  )
    return true;
  if (/\d/.test(value) && /[A-Za-z]/.test(value)) {
    if (form === "quoted" || form === "data")
      return /\d.*\d/.test(value) || oddness(value) > 0.25 || isUpperCaseName;
    return value.length >= 8 && oddness(value) > (/\d.*\d/.test(value) ? 0.15 : 0.4);
  }
  if (value.length >= 12 && oddness(value) > 0.28 && /[A-Za-z]{12}/.test(value))
    return form !== "inline" && form !== "code";
  return isUpperCaseName && form === "data" && value.length >= 8 && !wordsInName(value).every(isOrdinaryWord);
}

/** Under a name that says little, only a plainly generated value counts. A setting's may be short. */
function isSecretUnderHint(value: string, { name, form }: NamedPlace): boolean {
  if (!/^(?:base64:)?[\w+/.~-]+={0,2}$/.test(value)) return false;
  if (value.length < 16) {
    const isSetting = /^[A-Z\d]+_[A-Z\d_]+$|salt$/i.test(name) && form !== "inline" && form !== "code";
    return isSetting && !isHex(value) && looksMachineMade(value, 10) && oddness(value) >= 0.45;
  }
  // Under a bare `key`, a UUID or a digest is what a map or a cache is keyed by.
  return looksMachineMade(value) && (!isHex(value) || !/^keys?$/i.test(name) || value.length === 32);
}

/**
 * Whether joined words are a passphrase. A password needs three. Others need four, and a name that rules out a design
 * token.
 */
function isJoinedPassphrase(value: string, { name, kind, form }: NamedPlace): boolean {
  if (form === "code" || kind === "hint" || !isWordChain(value)) return false;
  if (kind === "password") return true;
  const isCredential = kind === "secret" || form === "data" || /api|auth|master|sign|crypt/i.test(name);
  return isCredential && wordsInName(value).length > 3;
}

/** Whether `whole`, found in a place that is named like a secret, is one. */
export function isSecretValue(whole: string, place: NamedPlace): boolean {
  const value = whole.slice(0, 300).trim();
  if (
    value.length < 3 ||
    (place.kind === "hint" && !isSecretUnderHint(value, place)) ||
    isHarmlessValue(value)
  )
    return false;
  if (isCommitId(value, place) || isStoreEntry(value, place)) return false;
  if ((place.kind === "token" && isGrouped(value)) || isJoinedPassphrase(value, place)) return true;
  if (place.form !== "quoted" && isExpression(value)) return false;
  if (
    place.form === "code" &&
    /^[a-z_]+\d{0,2}(?:[A-Z_][A-Za-z]+\d{0,2})+$|^[a-z]+\d?$/.test(value) &&
    oddness(value) < 0.45
  )
    return false;
  if (place.form !== "quoted" && place.form !== "data" && isTypeName(value)) return false;
  if (place.kind === "hint") return true;
  if (looksMachineMade(value) && !(namesSecret(value) && oddness(value) < 0.45)) return true;
  return place.kind === "token" ? isToken(value, place) : isPassword(value, place);
}
