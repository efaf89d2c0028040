import { posix } from "node:path";
import { printable } from "@whytrail/system";
import { counted, lettersAndDigits } from "@whytrail/system/wording";
import { escapeAsData, renderAnswer } from "../answer/frame.ts";
import { shortRef } from "../answer/names.ts";
import { splitByTokens } from "../answer/tokens.ts";
import type { Brief, BriefDecision } from "./types.ts";

type Contents = Omit<Brief, "text">;
type Escape = (text: string) => string;

const MAX_OPTIONS = 4;
const TOKENS = { title: 45, reason: 60, option: 18, whyNot: 28, path: 40 };
/** How a changelog thanks its author. */
const CREDIT = / - by @?[\w-]+ in #\d+.*/s;
const REVIEW_HEADING = "## Needs review: these may no longer hold";

const forTerminal: Escape = (text) => printable(text.replace(/\s+/g, " ")).trim();

/** Cut at the end of a sentence where one is near. */
function clip(text: string, tokens: number): string {
  const [start = ""] = splitByTokens(text, tokens);
  if (start === text) return text;
  const end = Math.max(start.lastIndexOf(". "), start.lastIndexOf("。"));
  return end > start.length / 3 ? start.slice(0, end + 1) : `${start.trimEnd()}…`;
}

const sentence = (text: string): string => (/[.!?…。]$/.test(text) ? text : `${text.replace(/[:,;]$/, "")}.`);

export function areaHeading(area: string, safe: Escape = escapeAsData): string {
  return `## ${area ? `${clip(safe(area), TOKENS.path)}/` : "Whole project"}`;
}

/** One decision: a line, and one more for each option that it rejects. */
export function decisionLines(decision: BriefDecision, safe: Escape = escapeAsData): string {
  const { title, rationale, source, needs_review, files, area, id } = decision;
  const said = (text: string, tokens: number): string => clip(safe(text.replace(CREDIT, "")), tokens);
  // A comment's title is only the start of its text.
  const isOneText = lettersAndDigits(rationale).startsWith(lettersAndDigits(title));
  const body = isOneText
    ? sentence(said(rationale, TOKENS.reason + 15))
    : `${sentence(said(title, TOKENS.title))}${rationale.trim() && ` Why: ${sentence(said(rationale, TOKENS.reason))}`}`;
  const file = files[0] && (needs_review || !area ? files[0] : posix.relative(`/${area}`, `/${files[0]}`));
  const ref = said(shortRef(id), TOKENS.option);
  const origin = source === "model" ? "inferred by a model" : source === "conversation" && "an agent's words";
  const facts = [file && said(file, TOKENS.path), origin, ref].filter(Boolean).join(", ");
  // "Use A instead of B" has said it all.
  const options = decision.rejected_alternatives.filter(
    ({ option, reason }) => reason || !lettersAndDigits(body).includes(lettersAndDigits(option)),
  );
  const label = needs_review ? "Had rejected" : "Rejected";
  return [
    `- ${body} [${facts}]`,
    ...options
      .slice(0, MAX_OPTIONS)
      .map(
        ({ option, reason }) =>
          `  ${label}: ${said(option, TOKENS.option)}${reason && ` (${said(reason, TOKENS.whyNot)})`}`,
      ),
    ...(options.length > MAX_OPTIONS ? [`  and ${options.length - MAX_OPTIONS} more options`] : []),
    ...(needs_review ? [`  But: ${said(needs_review.why, TOKENS.reason)}`] : []),
  ].join("\n");
}

function blocks({ areas, needs_review, left_out }: Contents, safe: Escape): string[] {
  const section = (heading: string, decisions: BriefDecision[]): string =>
    [heading, ...decisions.map((decision) => decisionLines(decision, safe))].join("\n");
  const more = left_out.areas.map((area) => clip(safe(area), TOKENS.option)).join(", ");
  return [
    ...areas.map(({ area, decisions }) => section(areaHeading(area, safe), decisions)),
    ...(needs_review.length > 0 ? [section(REVIEW_HEADING, needs_review)] : []),
    ...(more ? [`More in: ${more}`] : []),
  ];
}

function leftOut({ left_out, unread }: Contents, howToSee: string): string {
  const review = left_out.needs_review > 0 ? ` (${left_out.needs_review} to review)` : "";
  return [
    left_out.decisions > 0 &&
      `Left out: ${counted(left_out.decisions, "more decision")}${review}. ${howToSee}`,
    unread && `${counted(unread, "older commit has", "older commits have")} not been read yet.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function lead({ areas, needs_review, path }: Contents): string {
  const place = path ? "this path" : "this repository";
  if (areas.length === 0 && needs_review.length > 0) return `Recorded decisions of ${place} are in doubt.`;
  return areas.length > 0
    ? `The main decisions in force in ${place}, by area.`
    : `No decision in force to show for ${place}.`;
}

export function briefForAgent(brief: Contents): string {
  const advice = brief.areas.length > 0 ? " Tell the user before you go against one." : "";
  const rest = (): string => leftOut(brief, "whytrail's `brief` of a folder, or `why` of a file, has more.");
  return renderAnswer({ lead: lead(brief) + advice, rest }, blocks(brief, escapeAsData));
}

export function briefForPerson(brief: Contents): string {
  const settle =
    brief.needs_review.length > 0 && "Settle one with `whytrail confirm <ref>` or `whytrail retire <ref>`.";
  const rest = leftOut(brief, "Give a folder, or raise --max-tokens.");
  return [lead(brief), ...blocks(brief, forTerminal), settle, rest].filter(Boolean).join("\n\n");
}
