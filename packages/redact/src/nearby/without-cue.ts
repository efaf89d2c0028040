import { introducesId, mentionsDigest } from "../judge/labels.ts";
import { isJumbled, isPlainlyRandom, isRandom } from "../judge/randomness.ts";
import { hasAnyOf, lastSpansWithin } from "../scan.ts";
import type { SecretCandidate } from "./candidates.ts";
import { type CandidateContext, linesAbove } from "./context.ts";

/** What makes the value a part of something longer: a digest with its algorithm, a data URL, a public key. */
const JOINED = /(?:(?:\d|\)|(?<!ED)\]):|\w[,;$\\]|AAAA\S* ?|\bp=|ssh-\S+ |"(?:[nxy]|x5[ct]\S{0,5})": ?\[?")$/;

const PASSWORD = /^[A-Za-z][\w@]{4,20}(?:\d\d[!$*]|[!$]\d\d+|(?<=^[A-Z].*)@\d{3,6})$/;

const hasSign = hasAnyOf(() => ["!", "$", "*", "@"]);

// These two cheap tests skip ordinary words. If one passes for a word, it also passes for any text that contains the
// word.

export function mayNeedNoCue(word: string): boolean {
  if (word.length >= 12 && word !== word.toLowerCase() && isJumbled(word)) return true;
  return hasSign(word) && /\d[!$*]|[!$@]\d/.test(word);
}

export function mayBeSecret(word: string): boolean {
  return word.length >= 6 && (isJumbled(word) || /\d\d|[!@#$%^&*]/.test(word));
}

/** Whether a value needs no cue: a long random key, a seed in base32, or what only a password looks like. */
export function needsNoCue({ look, text }: SecretCandidate): boolean {
  if (look === "code") return /^(?=.*\d)[A-Z2-7]{16}(?:[A-Z2-7]{16})?$/.test(text);
  if (look === "random") return /^(?=.*\d)[A-Za-z\d]{12,19}$/.test(text) && isPlainlyRandom(text);
  if (look === "strong" && isRandom(text)) return /\d/.test(text);
  return look === "key" || ((look === "strong" || look === "chosen") && PASSWORD.test(text));
}

/** Whether the words around such a value make it a digest, an id or something public. */
export function isHarmlessInContext(context: CandidateContext): boolean {
  const { cues, value, before, after } = context;
  const [last] = lastSpansWithin(cues, { start: value.start - before.length, end: value.start }, 1);
  if (/session.?id\W+(?:is )?$/i.test(before)) return false;
  if (
    last?.kind === "plain" &&
    value.start - last.end < 8 &&
    /^(?!primary).*(?:key|token|secret|pass)/i.test(last.text)
  )
    return true;
  if (JOINED.test(before) || /^[:\\@]\S|^["']? \| base64 -+d/.test(after)) return true;
  const ownField = /[,;] ?["']?([\w.-]{1,40})["']? ?[:=] ?["']?$/.exec(before)?.[1];
  const following = /^\W?[ (]+(?:[\w-]+ ?){1,4}/.exec(after)?.[0] ?? "";
  if (introducesId(ownField ?? before, 5) || mentionsDigest(before) || introducesId(following, 4))
    return true;
  if (!/^\W*(?:(?:value|data|content)\W+)?$/i.test(before)) return false;
  // On a line of its own, it may be a line of a certificate, or what the line above asks for.
  return linesAbove(context, 2).some(
    ({ text }) => /-BEGIN |[\w+/]{60}\W{0,4}$/.test(text) || introducesId(text, 6) || mentionsDigest(text),
  );
}
