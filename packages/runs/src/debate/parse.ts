import { hasReservation } from "./concession.ts";
import { readSections, type Section } from "./labels.ts";
import type { RoundSummary, Verdict } from "./round.ts";

const TEXTS = ["status", "propose", "challenge", "respond", "notes"] as const;
const PLACEHOLDER = /^(?:<[^<>\n]*>|\.{3}|…)$/;
const NONE =
  /^(?:none|no critical(?: (?:issue|risk|problem)s?)?|(?:无|無|没有|沒有) ?(?:(?:critical|严重|嚴重) ?(?:问题|問題|风险|風險)?)?)$/;
const CRITICAL = /^(?:critical\b|有?(?:严重|嚴重))/;
const BOTH = /^.{0,10}(?:[|/｜:：]|\bor\b|或) ?(?:none|无|無)/;
const ANY_VERDICT = /(?:verdict|结论|結論|裁决|裁決)[*_ ]{0,4}[:：=]/i;

/** Reads one reply. It never throws, and takes time in proportion to the text. */
export function parseRoundSummary(text: string): RoundSummary {
  const reply = typeof text === "string" ? text : "";
  const sections = readSections(reply);
  const summary: RoundSummary = { parsed: sections.length > 0, length: characters(reply.trim()) };
  for (const field of TEXTS) {
    const values = sections.filter((section) => section.field === field).map(valueOfSection);
    const value = values.filter((said) => said && !PLACEHOLDER.test(said)).join("\n");
    if (value) summary[field] = value;
  }
  const verdicts = new Set(sections.filter(({ field }) => field === "verdict").map(verdictOf));
  const [verdict] = verdicts;
  if (verdict) summary.verdict = verdicts.size === 1 ? verdict : "unclear";
  // One that stands where it cannot be trusted is not missing either, so it keeps the phrases from counting.
  else if (summary.parsed && ANY_VERDICT.test(reply)) summary.verdict = "unclear";
  return summary;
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
