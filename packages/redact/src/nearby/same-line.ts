import { isIdOrDigestInContext } from "../judge/ids-in-context.ts";
import { introducesId, introducesOwner } from "../judge/labels.ts";
import { isFunctionWord, isOrdinaryWord } from "../judge/words.ts";
import type { Cue } from "../places/cues.ts";
import { REDACTED_MARK } from "../span.ts";
import {
  type CandidateContext,
  type CueEvidence,
  changesToIdOrDigest,
  cuesIn,
  isCommonplace,
  SAYS_WHOSE,
  staysOnTopic,
} from "./context.ts";

const MOST_WORDS = 16;
const ENDS_IN_SIGN = /(?:[:：=>?？›»❯…|│→\t—–]| {2}| -|<<<|[\])] )[\s"'`*«„“‘「『【(（]{0,6}$/;
/** "Is" and "to" in the languages that put a value after them. */
const ENDS_IN_LINK =
  /(?:^|\s)(?:ist|lautet|war|auf|jetzt|nun|est|était|c'est|devient|par|es|era|será|por|é|è|és|agora|ahora|ora|is|naar|är|er|on|to|je|jest|na|este|adalah|ay|ni|là|είναι|это|на|теперь|هي|هو|היא|הוא)[\s"'`*«„“‘「(]{1,6}$/i;
const ENDS_IN_VERB = /(?:\b(?:is|was|now|use|try|paste|enter|type)|'s|one:) \W?$/i;
/** A field of its own: `trace=`, `"region": "`, `--env `, `, host: `. */
const OTHER_FIELD = /(?:\w=|["']: ?|(?:^|\s)--?[a-z][\w-]+ |(?:[,;=]|: ).*\w: )["']?$/;
/** A user name and what parts it from the password. */
const OPENS_PAIR = /(?:[\w.@+-]{2}[`"']?(?: \/ |:| and )|^ \/ | with |\bp: ?)[`"']?$/i;
/** An argument in quotes that is not the first, as a password follows a user name. */
const LATER_ARGUMENT = /(?:[\w"')], ?|["'] |<<< ?)[bu]?["']$/;
/** A value that is called a secret afterwards: "… as the password", `…  # root password`. */
const CALLS_IT =
  /^\W{0,2} ?(?:(?:as|is|was|als|ist|comme|est|como|es|как|when asked|when prompted) |\((?:an?|the|our|my) |[作当就是をが]| ?(?:#|\/\/|<-|←) )/;

function isLinked(cue: Cue, between: string, { value }: CandidateContext): boolean {
  if (ENDS_IN_SIGN.test(between) || /[是为為成]了? ?$|คือ ?$/.test(between)) return true;
  // English sentences are read word by word elsewhere. Other languages borrow "password" and "token".
  if (ENDS_IN_LINK.test(between) && (cue.foreign || !/ (?:is|on|to|par|war)\W*$/.test(between))) return true;
  if (cue.kind === "factor" && /(?:is|are|was|codes?|seed|key) \W?$/.test(between)) return true;
  // Where the verb comes last, the value follows its name with only a particle or two between.
  const words = between.trim();
  const mostLetters = value.look === "weak" || value.look === "digits" ? 3 : 16;
  const isClose = words.replace(/[^\w ]/g, "").length < 3 && words.length < mostLetters;
  return (
    isClose && (cue.foreign || !isCommonplace(value.look) || cue.kind === "factor" || /[^ -~]/.test(words))
  );
}

function isGiven(cue: Cue, between: string, context: CandidateContext): boolean {
  const { look } = context.value;
  if (cue.kind === "login" && look === "words") return / with [`"']$/.test(between);
  // `wandb login …` takes a key.
  if (
    (cue.text === "login" || (cue.text === "auth" && context.value.text.length !== 40)) &&
    /^(?: |\()["']?$/.test(between) &&
    look !== "chosen"
  )
    return look !== "weak" && (cue.text === "auth" || !context.value.text.includes("-"));
  if (!isCommonplace(look)) {
    if (cue.kind === "maker") return !introducesId(between, 2);
    if (ENDS_IN_VERB.test(between) && (cue.kind !== "login" || !/(?:is|was|'s|now|one:) \W?$/.test(between)))
      return cue.kind !== "hint" || staysOnTopic(cue, between);
  }
  if (
    cue.kind === "login" ||
    cue.kind === "maker" ||
    between.includes(REDACTED_MARK) ||
    /[.。] /.test(between)
  )
    return false;
  return isLinked(cue, between, context) && staysOnTopic(cue, between);
}

/** Whether the cue starts a compound, such as "password form" or "password reset flow". */
function namesTopic(between: string): boolean {
  const next = /^ (?:reset )?([a-z]+)\b/.exec(between)?.[1];
  return next !== undefined && isOrdinaryWord(next) && !isFunctionWord(next) && !/(?:ed|ly|set)$/.test(next);
}

function evidenceFromCue(cue: Cue, between: string, context: CandidateContext): CueEvidence | undefined {
  const { text, value, after } = context;
  if (
    between.split(/\s+/).length > MOST_WORDS ||
    changesToIdOrDigest(between) ||
    isIdOrDigestInContext(text, cue, value)
  )
    return undefined;
  const isLast = /^[\s"'`*|│.,;]*(?:$|[(#])/.test(after);
  // In "Password for the staging server: …", the last word is not the value's label.
  const isAboutCue =
    SAYS_WHOSE.test(between) &&
    !/[,;=]|: .*\w|\bids?\b/i.test(between) &&
    ((isLast && /: ?\W?$/.test(between)) || ENDS_IN_LINK.test(between));
  const isOwner =
    introducesOwner(between, value.look) && !between.endsWith("=") && !LATER_ARGUMENT.test(between);
  if (!isAboutCue && (introducesId(between) || isOwner)) return undefined;
  const isOtherField = !isAboutCue && OTHER_FIELD.test(between) && /\w/.test(between);
  if (isOtherField && cue.kind !== "factor" && cue.kind !== "maker")
    return { kind: "login", given: /\bp: ?$/i.test(between) };
  // A number is given only soon after its name, and without a unit.
  const endsNumber =
    isLast ||
    (cue.kind === "password" && value.text.length > 5) ||
    /^(?:[,，。]| (?:and|for|to)|です| ?입니다)/.test(after);
  if (
    value.look === "digits" &&
    (between.length > 32 ||
      /\d\s/.test(between) ||
      (cue.kind === "factor" && value.text.length < 6) ||
      !endsNumber ||
      /seed$/i.test(cue.text))
  )
    return undefined;
  const isPaired = (OPENS_PAIR.test(between) || LATER_ARGUMENT.test(between)) && !introducesId(between, 2);
  const takesPair =
    cue.kind !== "maker" &&
    (cue.kind === "login" ||
      cue.kind === "password" ||
      /auth|cred/i.test(cue.text) ||
      value.look !== "chosen");
  if (isPaired && takesPair && (value.look === "chosen" || value.look === "random"))
    return { kind: "password", given: true };
  if (
    between === " with " &&
    /^(?:log|sign)/i.test(cue.text) &&
    /\d{4}|[!#$%^&*]/.test(value.text) &&
    value.text.length > 5
  )
    return { kind: "password", given: true };
  const given = isGiven(cue, between, context);
  if (!given && value.look === "chosen" && namesTopic(between)) return undefined;
  return { kind: cue.kind, given };
}

/** Cues earlier on the value's line. */
export function evidenceBefore(context: CandidateContext): CueEvidence[] {
  const { text, value, before } = context;
  const line = { start: value.start - before.length, end: value.start };
  return cuesIn(context, line).flatMap(
    (cue) => evidenceFromCue(cue, text.slice(cue.end, value.start), context) ?? [],
  );
}

/** Cues later on its line. */
export function evidenceAfter(context: CandidateContext): CueEvidence[] {
  const { text, value, before, after } = context;
  if (
    (value.look === "digits" && value.text.length < 6) ||
    introducesId(before) ||
    introducesOwner(before, value.look)
  )
    return [];
  return cuesIn(context, { start: value.end, end: value.end + after.length }).flatMap((cue) => {
    const between = text.slice(value.end, cue.start);
    const rest = after.slice(cue.end - value.end);
    if (/^tochararray/i.test(cue.text)) return { kind: "password", given: between.length === 2 };
    if (cue.kind === "maker") return /^["']? ?\|/.test(between) ? { kind: cue.kind, given: true } : [];
    // A name with a value of its own says nothing of this one.
    const isApart = /[.;:=|。] |^[:@]/.test(between) || /^["']? ?[:=：]| is /.test(rest);
    const isTyped = /\b(?:types?|typed|enters?|entered|tried|try) \W?$/i.test(before);
    if (isTyped && !isApart && cue.kind === "password")
      return { kind: cue.kind, given: CALLS_IT.test(between) };
    if (isApart || changesToIdOrDigest(rest) || !staysOnTopic(cue, rest)) return [];
    const isUsed = /\bus(?:e|ed|ing) \W?$/i.test(before) && /^\W? (?:for|to) /.test(between);
    const isComment = /#|\/\//.test(between);
    const isCalled =
      CALLS_IT.test(between) &&
      between.length < 40 &&
      cue.kind !== "login" &&
      !(isComment && isCommonplace(value.look));
    const isNear =
      value.look === "strong" || value.look === "random" || (value.look === "chosen" && / to $/.test(before));
    return isUsed || isCalled || isNear ? { kind: cue.kind, given: isUsed || isCalled } : [];
  });
}
