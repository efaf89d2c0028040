import { introducesId, mentionsDigest } from "../judge/labels.ts";
import type { ValueLook } from "../judge/looks.ts";
import type { Cue } from "../places/cues.ts";
import { continuesName } from "../places/sentence.ts";
import { lastSpansWithin, lineBefore, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";
import type { SecretCandidate } from "./candidates.ts";

/** A candidate, with the text before and after it on its line. */
export interface CandidateContext {
  text: string;
  cues: readonly Cue[];
  value: SecretCandidate;
  before: string;
  after: string;
}

/** A cue that bears on a value. The value is `given` as what the cue names, or is only near it. */
export interface CueEvidence {
  kind: Cue["kind"];
  given: boolean;
}

const REACH = 240;
const MOST_CUES = 4;

/** "For" and "of", in several languages. */
export const SAYS_WHOSE =
  /^ (?:for|of|to|on|f[üu]r|vom|zum|de[lrs]?|della|d[uoai]|pour|para|per|voor|van|dla|для|от) |^ d(?:ell)?'/;

export function contextAround(text: string, cues: readonly Cue[], value: SecretCandidate): CandidateContext {
  const after = matchAt(/[^\r\n]{0,80}/y, text, value.end)?.[0] ?? "";
  return { text, cues, value, before: lineBefore(text, value.start, REACH), after };
}

/** The last few cues in `span`. "Pin" is mostly a leg of a chip, or what is done to a dependency. */
export function cuesIn({ cues, value }: CandidateContext, span: Span): Cue[] {
  return lastSpansWithin(cues, span, MOST_CUES).filter(
    ({ kind, text }) => kind !== "plain" && (value.look === "digits" || (text !== "pin" && text !== "Pin")),
  );
}

/**
 * The kind of a cue that heads a group, a column or a store. There "secrets", which says little alone, describes every
 * member.
 */
export function kindOfGroup({ kind, text }: Cue): CueEvidence["kind"] {
  if (kind !== "hint" && kind !== "token") return kind;
  return /secrets|cred/i.test(text) ? "secret" : /tokens/i.test(text) ? "token" : kind;
}

/** Words, numbers and ids are everywhere, so it takes a plain statement to make one a secret. */
export function isCommonplace(look: ValueLook): boolean {
  return look === "words" || look === "digits" || look === "weak" || look === "short" || look === "id";
}

/** Whether the words after a cue turn to something else: "token id", "password hash", "the key's fingerprint". */
export function changesToIdOrDigest(between: string): boolean {
  // "Did" is a verb here, and no decentralised identifier.
  return mentionsDigest(between) || introducesId(/^(?! did )(?:'s)?[ -]?\w+/.exec(between)?.[0] ?? "");
}

/** Whether an English phrase is still about its name, and not about a "password reset" or a "token cache". */
export function staysOnTopic(cue: Cue, between: string): boolean {
  const next = /^ ([a-z]+)/i.exec(between)?.[1]?.toLowerCase();
  if (cue.foreign || cue.kind === "factor" || cue.kind === "maker" || !next || SAYS_WHOSE.test(between))
    return true;
  return (
    continuesName(next) ||
    /^(?:is|was|are|do|does|did|again|please|until|when|while|now|ist|lautet|est|es|ay|er|je|adalah)$/.test(
      next,
    )
  );
}

/** The lines above the value's, nearest first, without empty ones, rules and code fences. */
export function linesAbove(
  { text, value, before }: CandidateContext,
  most: number,
): (Span & { text: string })[] {
  const lines: (Span & { text: string })[] = [];
  let end = value.start - before.length - 1;
  if (text[end] !== "\n") return lines;
  for (const whole of text
    .slice(Math.max(0, end - 200 * most), end)
    .split("\n")
    .reverse()) {
    const [start, line] = [end - whole.length, whole.trimEnd()];
    if (/[\w\u00c0-\u1fff\u3040-\ud7af]/.test(line) && !line.includes("```"))
      lines.push({ start, end: start + line.length, text: line });
    if (lines.length === most) break;
    end = start - 1;
  }
  return lines;
}
