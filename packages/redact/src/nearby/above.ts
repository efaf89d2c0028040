import { introducesId, introducesOwner, mentionsDigest } from "../judge/labels.ts";
import type { Cue } from "../places/cues.ts";
import {
  type CandidateContext,
  type CueEvidence,
  changesToIdOrDigest,
  cuesIn,
  isCommonplace,
  kindOfGroup,
  linesAbove,
  staysOnTopic,
} from "./context.ts";

const ASKS =
  /[?？]|(?<![\w-])(?:please|send|paste|enter|need|give|provide|share|tell|what|whats|anyone|remind|dm)\b|ください|请|주세요/i;
/** The answer to one of these is a name, a place or a time. */
const ASKS_ELSE =
  /\b(?:who(?! (?:has|knows|can))|where|when|why|how (?:long|many|often)|wer|wo|wann|qui|où|quién|dónde|кто|где)\b[^.?]*\?/i;
/** Nothing but a bullet, a speaker's name, or "it is" stands before an answer. */
const STARTS_ANSWER =
  /^\W{0,12}(?:\d{1,2}[.)] )?$|(?:[:：>\],—是は]|\b(?:is|was|used?|try|ist|est|es|é|это)|'s) ?\W{0,3}$/i;
/** A field that takes its meaning from the line above: Terraform's "Enter a value", a second "Retype". */
const PROMPT =
  /\b(?:value|answer|enter|input|result|output|retype|repeat|confirm|again|verify)\b[^:]{0,20}: \W?$/i;
const SHELL = /^\s*(?:[$%#❯]|>>>|\S+[$#>]) /;
const PRINTS_ID = /\bgit (?!cred)|\bdocker (?:run|\w+ create)|uuid(?!gen .*#)/;
const HEADS_PUBLIC = /\bpub(?:lic|lishable)?[ _-]?keys?\W{0,3}[:：]\W{0,3}$/i;
const HAS_VALUE = /^["']? ?[:=] ?(?:[^\s|>["']|["']\S)|\[REDACTED/;

function asksForCue(line: string): boolean {
  const subject = /\b(?:which|what) \w+/i.exec(line)?.[0] ?? "";
  return !ASKS_ELSE.test(line) && !introducesId(subject) && !introducesOwner(subject, "id");
}

/** Cues in the question, prompt, heading or command that the value's line answers, or in a sentence wrapped above it. */
export function evidenceAbove(context: CandidateContext): CueEvidence[] {
  const { text, value, before, after } = context;
  if (introducesId(before)) return [];
  const isAlone = /^\W{0,12}(?:\d{1,2}[.)] )?$/.test(before) && /^\W{0,3}$|^ {1,9}[(#<←]/.test(after);
  const isPrompted = PROMPT.test(before);
  const mayAnswer = STARTS_ANSWER.test(before);
  const standsOut = !isCommonplace(value.look);
  const evidence: CueEvidence[] = [];
  for (const [distance, line] of linesAbove(context, mayAnswer ? 3 : 1).entries()) {
    if (mentionsDigest(line.text) || PRINTS_ID.test(line.text) || !asksForCue(line.text)) break;
    if (HEADS_PUBLIC.test(line.text)) break;
    const isAsked =
      isPrompted || (ASKS.test(line.text) && (distance === 0 || isAlone || /[?？]/.test(line.text)));
    // The end of a sentence that was wrapped.
    const wraps =
      distance === 0 &&
      /[^\s.:;,{}|]$/.test(line.text) &&
      /^[^:=|]{0,40}$/.test(before) &&
      value.look !== "hex" &&
      value.look !== "code";
    const isGivenBy = (cue: Cue, afterCue: string): boolean => {
      const introduces =
        /[:：]\W{0,3}$/.test(line.text) ||
        /^\W{0,3}$/.test(afterCue) ||
        SHELL.test(line.text) ||
        cue.kind === "maker";
      // "API keys:" over a list of them, or a command that prints a store.
      const lists = standsOut && mayAnswer && /s$/i.test(cue.text) && /^\W*$|below|:$/.test(afterCue);
      const prints =
        standsOut && mayAnswer && SHELL.test(line.text) && (cue.kind === "maker" || /secrets/.test(cue.text));
      if ((lists || prints) && cue.kind !== "login") return !introducesOwner(before, value.look);
      const follows =
        (isAlone && (introduces || (distance === 0 && standsOut))) ||
        (isAsked && (mayAnswer || (standsOut && before.length < 48 && !introducesOwner(before, value.look))));
      return (
        follows &&
        cue.kind !== "login" &&
        (standsOut ||
          cue.kind === "factor" ||
          ((distance === 0 || (isAlone && isAsked)) && staysOnTopic(cue, afterCue)))
      );
    };
    for (const cue of cuesIn(context, line)) {
      const afterCue = text.slice(cue.end, line.end);
      if (changesToIdOrDigest(afterCue) || (cue.kind !== "maker" && !isPrompted && HAS_VALUE.test(afterCue)))
        continue;
      const given = isGivenBy(cue, afterCue);
      if (given || isAlone || ((isAsked || wraps) && !introducesOwner(before, value.look)))
        evidence.push({ kind: kindOfGroup(cue), given });
    }
  }
  return evidence;
}
