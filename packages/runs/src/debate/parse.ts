import { hasReservation } from "./concession.ts";
import { readSections, type Section, withoutReasoning } from "./labels.ts";
import type { RoundSummary, Verdict } from "./round.ts";

const TEXTS = ["status", "propose", "challenge", "respond", "notes"] as const;
const PLACEHOLDER = /^(?:<[^<>\n]*>|\.{3}|…)$/;
const NONE =
  /^(?:none|no critical(?: (?:issue|risk|problem)s?)?|(?:无|無|没有|沒有) ?(?:(?:critical|严重|嚴重) ?(?:问题|問題|风险|風險)?)?)$/;
const CRITICAL = /^(?:critical\b|有?(?:严重|嚴重))/;
const BOTH = /^.{0,10}(?:[|/｜:：]|\bor\b|或) ?(?:none|无|無)/;
const ANY_VERDICT = /(?:verdict|结论|結論|裁决|裁決)[*_ ]{0,4}[:：=]/i;
const ANY_CRITICAL = new RegExp(`${ANY_VERDICT.source}[*_\` ]{0,6}(?:critical|严重|嚴重)`, "i");

/** Reads one reply. It never throws, and takes time in proportion to the text. */
export function parseRoundSummary(text: string): RoundSummary {
  const reply = typeof text === "string" ? text : "";
  const answer = withoutReasoning(reply);
  const sections = readSections(answer);
  const summary: RoundSummary = { parsed: sections.length > 0, length: characters(reply.trim()) };
  for (const field of TEXTS) {
    const values = sections.filter((section) => section.field === field).map(valueOfSection);
    const value = values.filter((said) => said && !PLACEHOLDER.test(said)).join("\n");
    if (value) summary[field] = value;
  }
  const verdict = summary.parsed && verdictIn(answer, sections);
  return verdict ? { ...summary, verdict } : summary;
}

/** A verdict that is not a label, such as one in a code block, never concedes, yet keeps anything else from doing so. */
function verdictIn(answer: string, sections: readonly Section[]): Verdict | undefined {
  const [verdict, other] = new Set(sections.filter(({ field }) => field === "verdict").map(verdictOf));
  if (!verdict) return ANY_VERDICT.test(answer) ? "unclear" : undefined;
  const objects = (line: string): boolean => !line.trimStart().startsWith(">") && ANY_CRITICAL.test(line);
  return other || (verdict === "none" && answer.split("\n").some(objects)) ? "unclear" : verdict;
}

const valueOfSection = ({ lines }: Section): string => lines.join("\n").trim();

function verdictOf(section: Section): Verdict {
  const [first = "", ...rest] = valueOfSection(section).split("\n");
  const word = first
    .toLowerCase()
    .replace(/[*_`]|^- /g, "")
    .trim()
    .replace(/[.。!！]$/, "");
  if (NONE.test(word)) return hasReservation(rest.join("\n")) ? "unclear" : "none";
  return CRITICAL.test(word) && !BOTH.test(word) ? "critical" : "unclear";
}

function characters(text: string): number {
  return text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, " ").length;
}
