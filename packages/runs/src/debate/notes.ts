import type { NoteInput } from "@whytrail/history/notes";
import { excerpt, oneLine } from "@whytrail/history/wording";
import { planText, SIDE_NAMES } from "./outcome.ts";
import type { DebateResult, Disagreement } from "./schema.ts";
import { type StandingPlan, standingPlans } from "./speeches.ts";

// Together well under what one entry can hold, even in Chinese.
const TITLE_LENGTH = 160;
const TOPIC_LENGTH = 300;
const PLAN_LENGTH = 8000;
const RISK_LENGTH = 600;
const MAX_RISKS = 20;

const PLAN_NOW = /\bplan now\*{0,2}[:：]\*{0,2}(.+)/i;

/** A decision for each plan that stands: one, or two after a fullstack debate. */
export function debateNotes(result: DebateResult): NoteInput[] {
  const { topic, layer, consensus, conclusion, cited, disagreements } = result;
  const isFullstack = layer === "fullstack";
  return standingPlans(result.rounds).map((plan) => ({
    // Lists show the title alone, where an open proposal must not look decided.
    decision: `${consensus ? "" : "Proposed, no consensus: "}${isFullstack ? `${SIDE_NAMES[plan.side]}: ` : ""}${headline(plan)}`,
    reason: [
      excerpt(planText(plan, false), PLAN_LENGTH),
      `From a debate on: ${oneLine(topic, TOPIC_LENGTH)}`,
      conclusion,
      cited.length > 0 && `Past entries cited: ${cited.map(({ id }) => id).join(", ")}.`,
    ]
      .filter(Boolean)
      .join("\n\n"),
    risk: openRisks(disagreements),
  }));
}

/** A response can overturn the proposal, so the proposal's own first sentence is then marked as amended. */
function headline({ proposal, amendments }: StandingPlan): string {
  const restated = PLAN_NOW.exec(amendments.at(-1) ?? "")?.[1]?.trim();
  const lines = (restated || proposal)
    .split("\n")
    .map((line) => line.replace(/^(?:[-*+•#]+|\d+[.)]) |\*\*/g, ""));
  const line = lines.find((text) => /[\p{L}\p{N}]/u.test(text) && !/[:：]\s?$|^```/.test(text)) ?? proposal;
  const [sentence = line] = line.split(/(?<!\b(?:e\.g|i\.e|vs|etc))\.(?:\s|$)|。/);
  return `${oneLine(sentence || line, TITLE_LENGTH)}${amendments.length > 0 && !restated ? " (as amended)" : ""}`;
}

function openRisks(disagreements: readonly Disagreement[]): string {
  const open = disagreements.filter(({ state }) => state !== "settled");
  const lines = open.slice(0, MAX_RISKS).map(({ text, state }) => {
    const fate = state === "answered" ? "answered, not confirmed by a challenger" : "unanswered";
    return `${oneLine(text, RISK_LENGTH)} (${fate})`;
  });
  return [...lines, ...(open.length > MAX_RISKS ? [`And ${open.length - MAX_RISKS} more.`] : [])].join("\n");
}
