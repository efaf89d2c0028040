import { isMetadataWord, kindOfName, type SecretKind, wordsInName } from "../judge/names.ts";
import { looksMachineMade } from "../judge/randomness.ts";
import { findStems, isLetter, type StemMatch } from "../judge/vocabulary.ts";
import { includesAny, lineBefore, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";

/** A word that says that a secret may be near. */
export interface Cue extends Span {
  /** The word, with its owner if that matters ("API key"), and in English. */
  text: string;
  /** A `plain` one only looks like a secret's name: `token_id`, "public key". */
  kind: SecretKind | "login" | "factor" | "maker" | "plain";
  /** Whether the words around it are in a language whose grammar we do not read. */
  foreign: boolean;
}

/** A word or identifier that names a secret. */
export interface SecretName extends Cue {
  kind: SecretKind;
}

export function isSecretName(cue: Cue): cue is SecretName {
  return cue.kind === "password" || cue.kind === "secret" || cue.kind === "token" || cue.kind === "hint";
}

const LONGEST_NAME = 80;
// In a row of names with one sign between them, only the last few can have a value. Judging each would be slow.
const MORE_NAMES =
  /(\W{1,2})(?:(?:[a-z]{1,12}[_-]?)?(?:token|key|secret|pass|password|pwd?|auth|cookie|密码|密钥)\1){3}|([=:])(?:[a-z_.-]{1,30}\2){8}/y;

function isNameCharacter(character: string): boolean {
  return (
    (character >= "a" && character <= "z") ||
    (character >= "A" && character <= "Z") ||
    (character >= "0" && character <= "9") ||
    character === "_" ||
    character === "-"
  );
}

function widenToName(text: string, hit: Span): Span {
  let { start, end } = hit;
  if (!isNameCharacter(text.charAt(start))) return { start, end };
  const continues = (at: number, step: number): boolean =>
    isNameCharacter(text.charAt(at)) || (text[at] === "." && isNameCharacter(text.charAt(at + step)));
  while (hit.start - start < LONGEST_NAME && continues(start - 1, -1)) start--;
  while (end - hit.start < LONGEST_NAME && continues(end, 1)) end++;
  // The n of an escaped line break is not part of the name.
  if (text[start - 1] === "\\" && start < hit.start && "nrt".includes(text.charAt(start))) start++;
  return { start, end };
}

/** Whether the letters spell a cue by chance, as "key" or "pw" in base64 and "2fa" in a commit id. */
function isAccidentalMatch(text: string, { start, end }: Span): boolean {
  const word = text.slice(start, end);
  if (word.includes("2fa") && /^[\da-f-]{7,}$/.test(word)) return true;
  if (word.length >= 24) return !/[_.-]/.test(word) && looksMachineMade(word);
  if ((text[start - 1] !== "/" && text[start - 1] !== "+") || text[end] === "=" || text[end] === ":")
    return false;
  const before = text.slice(Math.max(0, start - 24), start);
  return /^[A-Za-z\d+/]{24}$/.test(before) && looksMachineMade(before);
}

const OWNS_PASS = [
  "db ",
  "admin ",
  "root ",
  "user ",
  "smtp ",
  "ftp ",
  "ssh ",
  "wifi ",
  "temp ",
  "my ",
  "new ",
  "vpn ",
];

/** Alone, "pass" is nearly always a verb. It is a password before an operator, after its owner or after a user name. */
function meansPassword(text: string, { start, end }: Span): boolean {
  const before = lineBefore(text, start, 60).toLowerCase();
  if ([":", "=", ">", '":', "':", " =", " :", " is ", " for "].some((sign) => text.startsWith(sign, end)))
    return true;
  if (OWNS_PASS.some((owner) => before.endsWith(owner))) return true;
  return (
    includesAny(before, ["user", "login"]) &&
    /\b(?:user(?:name)?|login):? \S{1,40} (?:[/|] |and )?$/.test(before)
  );
}

/** In "API key" or "primary key", the word before tells which kind of key it is. */
function nameWithQualifier(text: string, span: Span): string {
  const word = text.slice(span.start, span.end);
  const lowerCase = word.toLowerCase();
  if (word === "sshpass" || (lowerCase === "pass" && !meansPassword(text, span))) return "";
  const before = word === "key" || word === "htpasswd" ? lineBefore(text, span.start, 40) : "";
  // "Cache restored from key: …", and the file that `htpasswd` is given.
  if (before !== "" && /^Cache [a-z ]+ (?:from|with|for|the) $|htpasswd -\S+ \S*\.$/.test(before)) return "";
  // A "season pass" is no password.
  if (
    lowerCase === "pass" &&
    !OWNS_PASS.some((owner) => lineBefore(text, span.start, 9).toLowerCase().endsWith(owner))
  )
    return /(?:render|shadow|depth|first|second|tests?) $/i.test(lineBefore(text, span.start, 9)) ? "" : word;
  const assigns =
    text[span.end] === "=" || text.startsWith(' = "', span.end) || text.startsWith(" = '", span.end);
  if (
    assigns ||
    text[span.start - 1] !== " " ||
    !["key", "keys", "token", "pass", "phrase"].includes(lowerCase)
  )
    return word;
  let start = span.start - 1;
  while (span.start - start < 16 && isNameCharacter(text.charAt(start - 1))) start--;
  // A list's bullet is no owner.
  return text.slice(start, span.end).replace(/^[- ]+/, "");
}

const OWNS_KEY =
  /api|secr|segr|geheim|priv|acc?ess?|accès|zugang|zugriff|li[cz]en|chiffr|cifr|gizli|доступ|секрет|приват|закрыт|шифр|лиценз|アクセス|暗号|署名|認証|ライセンス|액세스|암호화|인증|서명|개인/;

/** A name in another language, read as the English one: `DB_SENHA` as `DB_password`. */
function translateCue(text: string, lowerCase: string, hit: StemMatch): Cue {
  let last = hit.end;
  // Chinese, Japanese and Korean add particles, which are no part of the name.
  if (text.charAt(hit.start) < "\u0e00")
    while (last < hit.end + 20 && isLetter(text.charAt(last).toLowerCase()) && text.charAt(last) < "가")
      last++;
  const { start, end } =
    text.charAt(hit.start) < "~"
      ? widenToName(text, { start: hit.start, end: last })
      : { start: hit.start, end: last };
  const isOwned =
    hit.meaning === "key" && OWNS_KEY.test(lowerCase.slice(Math.max(0, hit.start - 14), last + 16));
  // Up to four more letters are an ending. More make a compound, such as "Passwortfeld".
  const rest = text.slice(last - hit.end > 4 ? hit.end : last, end);
  const called = `${text.slice(start, hit.start)} ${isOwned ? "api key" : hit.meaning} ${rest}`.trim();
  return { start, end, text: called, kind: kindOfName(called) ?? "plain", foreign: true };
}

function toCue(text: string, lowerCase: string, hit: StemMatch): Cue {
  const { meaning } = hit;
  if (meaning === "password" || meaning === "secret" || meaning === "token" || meaning === "key")
    return translateCue(text, lowerCase, hit);
  const { start, end } = widenToName(text, hit);
  const word = text.slice(start, end);
  // "PUBLIC KEY-----" ends an armour line.
  const isNoWord =
    word.endsWith("---") || matchAt(MORE_NAMES, lowerCase, end) || isAccidentalMatch(text, { start, end });
  const called = isNoWord ? "" : nameWithQualifier(text, { start, end });
  const named = kindOfName(called);
  const isSetting = /[_-]|[a-z][A-Z]/.test(word) && isMetadataWord(wordsInName(word).at(-1) ?? "");
  const other = meaning === "english" || isNoWord || isSetting ? undefined : meaning;
  const kind =
    ((named === "hint" && other !== "login") || other === "maker" ? other : undefined) ??
    named ??
    other ??
    "plain";
  return { start, end, text: called, kind, foreign: false };
}

/** The cues of a text, in order. */
export function findCues(text: string, lowerCase: string, isJustWords: boolean): Cue[] {
  const cues: Cue[] = [];
  for (const hit of findStems(lowerCase, isJustWords)) {
    const last = cues.at(-1);
    if (!last || hit.start >= last.end) cues.push(toCue(text, lowerCase, hit));
    // Of the stems in one identifier, the first may say least: `admin_senha`, `user_otp`.
    else if (hit.meaning !== "english" && hit.meaning !== "login" && !isSecretName(last) && last.text !== "")
      cues[cues.length - 1] = toCue(text, lowerCase, hit);
  }
  return cues;
}

/** What a field of this name holds, if that may be a secret. */
export function kindOfField(name: string): SecretKind | undefined {
  const lowerCase = name.toLowerCase();
  const hit = findStems(lowerCase, true).at(-1);
  if (!hit) return undefined;
  return kindOfName(hit.meaning === "english" ? name : toCue(name, lowerCase, hit).text);
}
