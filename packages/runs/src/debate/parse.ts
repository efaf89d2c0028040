import { withoutThoughts } from "../prompt/thoughts.ts";
import { hasReservation, onlyApproves, withoutSignOff } from "./concession.ts";
import { readSections, type Section } from "./labels.ts";
import { raisesRisk } from "./open-risk.ts";
import type { RoundSummary, Verdict } from "./round.ts";

const TEXTS = ["status", "propose", "challenge", "respond", "notes"] as const;
const PLACEHOLDER = /^(?:<[^<>\n]*>|\.{3}|…)$/;
const NONE =
  /^(?:none|lgtm|no critical(?: (?:issue|risk|problem)s?(?: found)?)?|(?:无|無|没有|沒有) ?(?:(?:critical|严重|嚴重) ?(?:问题|問題|风险|風險)?)?)$/;
const CRITICAL = /^(?:critical\b|有?(?:严重|嚴重))/;
const BOTH = /^.{0,10}(?:[|/｜:：]|\bor\b|或) ?(?:none|无|無)/;
const ANY_VERDICT = /(?:verdict|结论|結論|裁决|裁決)[*_ ]{0,4}[:：=]/i;
const ANY_CRITICAL = new RegExp(`${ANY_VERDICT.source}[*_\` ]{0,6}(?:critical|严重|嚴重)`, "i");
const GLOSS = /[,.;(（，。；—–]| - /;
const FAILED = /^[*_`]{0,3}(?:error|failed|failure|错误|失败)[*_`.。]{0,4}$/i;
const TAGGED_CRITICAL =
  /^ {0,3}(?:[-*]|\d{1,2}[.)]) [*[]{0,3}critical\*{0,2}[:\]][* ]{0,4}(?!none|n\/a)\p{L}/imu;
const PLAN_NOW = /^\*{0,2}plan now\*{0,2}[:：].*/im;

/** Reads one reply. It never throws, and takes time in proportion to the text. */
export function parseRoundSummary(text: string): RoundSummary {
  const reply = typeof text === "string" ? text : "";
  const answer = withoutThoughts(reply);
  const sections = readSections(answer);
  const summary: RoundSummary = { parsed: sections.length > 0, length: characters(reply.trim()) };
  for (const field of TEXTS) {
    const values = sections.filter((section) => section.field === field).map(valueOfSection);
    const value = values.filter((said) => said && !PLACEHOLDER.test(said)).join("\n");
    if (value) summary[field] = value;
  }
  const verdict = summary.parsed && verdictIn(answer, sections);
  // Asked to end with it, a model may put it after its notes.
  const restated = summary.respond && PLAN_NOW.exec(summary.notes ?? "")?.[0];
  if (restated) summary.respond += `\n${restated}`;
  if (!verdict) return summary;
  return { ...summary, verdict: verdict === "none" && beliesNone(summary) ? "unclear" : verdict };
}

/** CHALLENGE is for critical risks alone, so a reply that gives one there and finds none contradicts itself. */
function beliesNone({ status = "", challenge = "" }: RoundSummary): boolean {
  return FAILED.test(status) || TAGGED_CRITICAL.test(challenge) || raisesRisk(challenge);
}

/** A verdict that is not a label, such as one in a code block, never concedes, yet keeps anything else from doing so. */
function verdictIn(answer: string, sections: readonly Section[]): Verdict | undefined {
  const [verdict, other] = new Set(sections.filter(({ field }) => field === "verdict").map(verdictOf));
  if (!verdict) return ANY_VERDICT.test(answer) ? "unclear" : undefined;
  const objects = (line: string): boolean => !line.trimStart().startsWith(">") && ANY_CRITICAL.test(line);
  return other || (verdict === "none" && answer.split("\n").some(objects)) ? "unclear" : verdict;
}

/** Without the rule that Markdown draws before the next label. */
function valueOfSection({ lines }: Section): string {
  const last = lines.findLastIndex((line) => !/^(?:-{3,}|\*{3,})?$/.test(line.trim()));
  return lines
    .slice(0, last + 1)
    .join("\n")
    .trim();
}

function verdictOf(section: Section): Verdict {
  const [first = "", ...rest] = valueOfSection(section).split("\n");
  const word = first
    .toLowerCase()
    .replace(/[*_`"“”✅👍]|^- /gu, "")
    .trim()
    .replace(/[.。!！]$/, "");
  const [head = ""] = word.split(GLOSS, 1);
  if (NONE.test(head.trim())) {
    const isPlain = onlyApproves(word.slice(head.length).replace(/[()（）]/g, ","));
    return isPlain && !hasReservation(withoutSignOff(rest.join("\n"))) ? "none" : "unclear";
  }
  return CRITICAL.test(word) && !BOTH.test(word) ? "critical" : "unclear";
}

function characters(text: string): number {
  return text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, " ").length;
}
