import { isExcused } from "../judge/excuses.ts";
import { introducesId, introducesOwner } from "../judge/labels.ts";
import { isFunctionWord, isOrdinaryWord } from "../judge/words.ts";
import type { Cue } from "../places/cues.ts";
import { MARK } from "../span.ts";
import { type Clue, cuesIn, isCommonplace, SAYS_WHOSE, type Spot, staysOnTopic, turnsAway } from "./spot.ts";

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

function isLinked(cue: Cue, said: string, { value }: Spot): boolean {
  if (ENDS_IN_SIGN.test(said) || /[是为為成]了? ?$|คือ ?$/.test(said)) return true;
  // English sentences are read word by word elsewhere. Other languages borrow "password" and "token".
  if (ENDS_IN_LINK.test(said) && (cue.foreign || !/ (?:is|on|to|par|war)\W*$/.test(said))) return true;
  if (cue.kind === "factor" && /(?:is|are|was|codes?|seed|key) \W?$/.test(said)) return true;
  // Where the verb comes last, the value follows its name with only a particle or two between.
  const words = said.trim();
  const mostLetters = value.look === "weak" || value.look === "digits" ? 3 : 16;
  const isClose = words.replace(/[^\w ]/g, "").length < 3 && words.length < mostLetters;
  return (
    isClose && (cue.foreign || !isCommonplace(value.look) || cue.kind === "factor" || /[^ -~]/.test(words))
  );
}

function isGiven(cue: Cue, said: string, spot: Spot): boolean {
  const { look } = spot.value;
  if (cue.kind === "login" && look === "words") return / with [`"']$/.test(said);
  // `wandb login …` takes a key.
  if (
    (cue.text === "login" || (cue.text === "auth" && spot.value.text.length !== 40)) &&
    /^(?: |\()["']?$/.test(said) &&
    look !== "chosen"
  )
    return look !== "weak" && (cue.text === "auth" || !spot.value.text.includes("-"));
  if (!isCommonplace(look)) {
    if (cue.kind === "maker") return !introducesId(said, 2);
    if (ENDS_IN_VERB.test(said) && (cue.kind !== "login" || !/(?:is|was|'s|now|one:) \W?$/.test(said)))
      return cue.kind !== "hint" || staysOnTopic(cue, said);
  }
  if (cue.kind === "login" || cue.kind === "maker" || said.includes(MARK) || /[.。] /.test(said))
    return false;
  return isLinked(cue, said, spot) && staysOnTopic(cue, said);
}

/** Whether the cue starts a compound, such as "password form" or "password reset flow". */
function namesTopic(said: string): boolean {
  const next = /^ (?:reset )?([a-z]+)\b/.exec(said)?.[1];
  return next !== undefined && isOrdinaryWord(next) && !isFunctionWord(next) && !/(?:ed|ly|set)$/.test(next);
}

function clueFrom(cue: Cue, said: string, spot: Spot): Clue | undefined {
  const { text, value, after } = spot;
  if (said.split(/\s+/).length > MOST_WORDS || turnsAway(said) || isExcused(text, cue, value))
    return undefined;
  const isLast = /^[\s"'`*|│.,;]*(?:$|[(#])/.test(after);
  // In "Password for the staging server: …", the last word is not the value's label.
  const isAboutCue =
    SAYS_WHOSE.test(said) &&
    !/[,;=]|: .*\w|\bids?\b/i.test(said) &&
    ((isLast && /: ?\W?$/.test(said)) || ENDS_IN_LINK.test(said));
  const isOwner = introducesOwner(said, value.look) && !said.endsWith("=") && !LATER_ARGUMENT.test(said);
  if (!isAboutCue && (introducesId(said) || isOwner)) return undefined;
  const isOtherField = !isAboutCue && OTHER_FIELD.test(said) && /\w/.test(said);
  if (isOtherField && cue.kind !== "factor" && cue.kind !== "maker")
    return { kind: "login", given: /\bp: ?$/i.test(said) };
  // A number is given only soon after its name, and without a unit.
  const endsNumber =
    isLast ||
    (cue.kind === "password" && value.text.length > 5) ||
    /^(?:[,，。]| (?:and|for|to)|です| ?입니다)/.test(after);
  if (
    value.look === "digits" &&
    (said.length > 32 ||
      /\d\s/.test(said) ||
      (cue.kind === "factor" && value.text.length < 6) ||
      !endsNumber ||
      /seed$/i.test(cue.text))
  )
    return undefined;
  const isPaired = (OPENS_PAIR.test(said) || LATER_ARGUMENT.test(said)) && !introducesId(said, 2);
  const takesPair =
    cue.kind !== "maker" &&
    (cue.kind === "login" ||
      cue.kind === "password" ||
      /auth|cred/i.test(cue.text) ||
      value.look !== "chosen");
  if (isPaired && takesPair && (value.look === "chosen" || value.look === "random"))
    return { kind: "password", given: true };
  if (
    said === " with " &&
    /^(?:log|sign)/i.test(cue.text) &&
    /\d{4}|[!#$%^&*]/.test(value.text) &&
    value.text.length > 5
  )
    return { kind: "password", given: true };
  const given = isGiven(cue, said, spot);
  if (!given && value.look === "chosen" && namesTopic(said)) return undefined;
  return { kind: cue.kind, given };
}

/** Cues earlier on the value's line. */
export function cluesBefore(spot: Spot): Clue[] {
  const { text, value, before } = spot;
  const line = { start: value.start - before.length, end: value.start };
  return cuesIn(spot, line).flatMap((cue) => clueFrom(cue, text.slice(cue.end, value.start), spot) ?? []);
}

/** Cues later on its line. */
export function cluesAfter(spot: Spot): Clue[] {
  const { text, value, before, after } = spot;
  if (
    (value.look === "digits" && value.text.length < 6) ||
    introducesId(before) ||
    introducesOwner(before, value.look)
  )
    return [];
  return cuesIn(spot, { start: value.end, end: value.end + after.length }).flatMap((cue) => {
    const said = text.slice(value.end, cue.start);
    const rest = after.slice(cue.end - value.end);
    if (/^tochararray/i.test(cue.text)) return { kind: "password", given: said.length === 2 };
    if (cue.kind === "maker") return /^["']? ?\|/.test(said) ? { kind: cue.kind, given: true } : [];
    // A name with a value of its own says nothing of this one.
    const isApart = /[.;:=|。] |^[:@]/.test(said) || /^["']? ?[:=：]| is /.test(rest);
    const isTyped = /\b(?:types?|typed|enters?|entered|tried|try) \W?$/i.test(before);
    if (isTyped && !isApart && cue.kind === "password") return { kind: cue.kind, given: CALLS_IT.test(said) };
    if (isApart || turnsAway(rest) || !staysOnTopic(cue, rest)) return [];
    const isUsed = /\bus(?:e|ed|ing) \W?$/i.test(before) && /^\W? (?:for|to) /.test(said);
    const isComment = /#|\/\//.test(said);
    const isCalled =
      CALLS_IT.test(said) &&
      said.length < 40 &&
      cue.kind !== "login" &&
      !(isComment && isCommonplace(value.look));
    const isNear =
      value.look === "strong" || value.look === "random" || (value.look === "chosen" && / to $/.test(before));
    return isUsed || isCalled || isNear ? { kind: cue.kind, given: isUsed || isCalled } : [];
  });
}
