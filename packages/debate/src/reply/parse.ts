import { NOT_BLOCKED, withoutThoughts } from "@whytrail/engine";
import { concedes, failureIn, isConcessionPhrase, normalisePhrase } from "./concession.ts";
import { type ReplySection, readReplySections } from "./labels.ts";
import { extractDecision } from "./stated-decision.ts";
import type { ChallengeVerdict, RoundSummary } from "./summary.ts";

const TEXTS = ["status", "propose", "challenge", "respond", "notes"] as const;
const PLACEHOLDER = /^(?:<[^<>\n]*>|\.{3}|…)$/;
const CRITICAL = /^(?:critical\b|有?(?:严重|嚴重))/;
const BOTH = /^.{0,10}(?:[|/｜:：]|\bor\b|或) ?(?:none|无|無)/;
const ANY_VERDICT = /(?:verdict|结论|結論|裁决|裁決)[*_ ]{0,4}[:：=]/i;
const ANY_CRITICAL = new RegExp(`${ANY_VERDICT.source}[*_\` ]{0,6}(?:critical|严重|嚴重)`, "i");
const GLOSS = /[,.;()（），。；—–]| - /;
const PLAN_NOW = /^\*{0,2}plan now\*{0,2}[:：].*/im;
/** A concession stands only beside a status that is known to be fine. Any other could be an objection. */
const FINE_STATUS =
  /^(?:|ok(?:ay)?|done|complete[d]?|success(?:ful)?|ready|reviewed|approved?|agreed?|pass(?:ed)?|完成|已完成|正常|成功|通过)$/;
/** Only the form's own placeholder is ignored in a challenge: other words in angle brackets may be a real risk. */
const CHALLENGE_PLACEHOLDER = /^(?:<the critical risks[^<>\n]*>|\.{3}|…)$/;

/** Reads one reply. It never throws, and takes time in proportion to the text. */
export function parseRoundSummary(text: string): RoundSummary {
  const reply = typeof text === "string" ? text : "";
  const { rest: answer, decision } = extractDecision(withoutThoughts(reply));
  const { sections, unlabelled } = readReplySections(answer);
  const summary: RoundSummary = { parsed: sections.length > 0, length: characters(reply.trim()) };
  if (!summary.parsed) return summary;
  for (const field of TEXTS) {
    const value = labelValues(sections, field).filter(Boolean).join("\n");
    if (value) summary[field] = value;
  }
  if (decision) summary.decision = decision;
  // A model that is told to end with "Plan now:" may put that line after its NOTES.
  const restated = summary.respond && PLAN_NOW.exec(summary.notes ?? "")?.[0];
  if (restated) summary.respond += `\n${restated}`;
  const verdict = verdictIn(answer, sections);
  if (verdict) summary.verdict = verdict;

  const why = labelValues(sections, "blocked").find((said) => !NOT_BLOCKED.test(normalisePhrase(said)));
  if (why !== undefined || failureIn(summary) === "blocked") summary.blocked = why || causeIn(summary);
  const { status = "" } = summary;
  const saysMore =
    /[\p{L}\p{N}]/u.test(unlabelled) ||
    decision !== undefined ||
    !(FINE_STATUS.test(normalisePhrase(status)) || isConcessionPhrase(status));
  if (concedes(summary) ? saysMore : verdict === "none") summary.verdict = "unclear";
  return summary;
}

/** The words of a reply that reports a failure. */
export function causeIn({ status, propose, challenge, respond, notes }: RoundSummary): string {
  return [status, propose, challenge, respond, notes].filter(Boolean).join(": ") || "it gave no cause";
}

function labelValues(sections: readonly ReplySection[], field: ReplySection["field"]): string[] {
  return sections
    .filter((section) => section.field === field)
    .map(valueOfSection)
    .filter((said) => !(field === "challenge" ? CHALLENGE_PLACEHOLDER : PLACEHOLDER).test(said));
}

/** A verdict outside a label, such as one in a code block, is never a concession, and can make a labelled one unclear. */
function verdictIn(answer: string, sections: readonly ReplySection[]): ChallengeVerdict | undefined {
  const [verdict, other] = new Set(sections.filter(({ field }) => field === "verdict").map(readVerdict));
  if (!verdict) return ANY_VERDICT.test(answer) ? "unclear" : undefined;
  const objects = (line: string): boolean => !line.trimStart().startsWith(">") && ANY_CRITICAL.test(line);
  return other || (verdict === "none" && answer.split("\n").some(objects)) ? "unclear" : verdict;
}

/** Leaves out a horizontal rule (`---`) before the next label. */
function valueOfSection({ lines }: ReplySection): string {
  const last = lines.findLastIndex((line) => !/^(?:-{3,}|\*{3,})?$/.test(line.trim()));
  return lines
    .slice(0, last + 1)
    .join("\n")
    .trim();
}

function readVerdict(section: ReplySection): ChallengeVerdict {
  const word = normalisePhrase(valueOfSection(section).replace(/[`"“”]/g, ""));
  const parts = word.split(GLOSS).filter((part) => part.trim());
  if (parts.length > 0 && parts.every(isConcessionPhrase)) return "none";
  return CRITICAL.test(word) && !BOTH.test(word) ? "critical" : "unclear";
}

function characters(text: string): number {
  return text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, " ").length;
}
