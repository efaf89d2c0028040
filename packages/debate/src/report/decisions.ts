import { type RunDecision, stripMarkdown } from "@whytrail/engine";
import { oneLine } from "@whytrail/system/wording";
import { riskKey } from "../reply/risks.ts";
import type { DebateDecision, DebateResult, Disagreement } from "../schema.ts";
import { type LatestPlan, latestPlans } from "../usable-turns.ts";
import { listDisagreements } from "./disagreements.ts";

// These limits keep a decision well under the size of one entry, even in Chinese.
const TITLE_LENGTH = 160;
const PART_LENGTH = 1500;
const RISK_LENGTH = 600;
const MAX_RISKS = 20;

const PLAN_NOW = /\bplan now\*{0,2}[:：]/i;
/** What a plan heads its first paragraph with. */
const HEADING =
  /^(?:(?:the|final|revised) )?(?:decision|plan|proposal|summary|recommendation|决定|决策|方案)(?: ?[:：.。—–]| -|$)/i;

/** A decision for each plan that stands: one, or two after a fullstack debate. */
export function debateDecisions({ topic, rounds }: Pick<DebateResult, "topic" | "rounds">): DebateDecision[] {
  const open = listDisagreements(rounds).filter(({ state }) => state !== "settled");
  return latestPlans(rounds).map((plan) => {
    const { side, decision } = plan;
    const stated = decision ? inPlainText(decision) : fromProse(plan, topic);
    const raised = open.filter((risk) => risk.side === side);
    return { side, ...stated, risks: openRisks(raised, stated.risks) };
  });
}

function inPlainText({ title, reason, rejected, tradeoffs, risks }: RunDecision): RunDecision {
  const item = (text: string): string => stripMarkdown(text, RISK_LENGTH);
  return {
    title: stripMarkdown(title, TITLE_LENGTH),
    reason: stripMarkdown(reason),
    rejected: rejected.map(({ option, why }) => ({
      option: stripMarkdown(option, TITLE_LENGTH),
      why: item(why),
    })),
    tradeoffs: tradeoffs.map(item),
    risks,
  };
}

/** For an architect that stated no decision. Prose does not show what was rejected, so nothing is said to be. */
function fromProse({ proposal, amendments }: LatestPlan, topic: string): RunDecision {
  const response = amendments.at(-1);
  const proposed = stripMarkdown(proposal, PART_LENGTH);
  // A response can overturn the proposal, whose first sentence is then no title.
  const last = response === undefined ? proposal : response.split(PLAN_NOW).slice(1).at(-1);
  return {
    title:
      firstSentence(last ?? "") ?? oneLine(`Outcome of a debate on: ${stripMarkdown(topic)}`, TITLE_LENGTH),
    reason:
      response === undefined
        ? proposed
        : `In response to the challenge: ${stripMarkdown(response, PART_LENGTH)}\n\nThe proposal before that: ${proposed}`,
    rejected: [],
    tradeoffs: [],
    risks: [],
  };
}

function firstSentence(text: string): string | undefined {
  const line = text
    .split("\n")
    .map((marked) =>
      marked
        .replace(/^\s*(?:[-*+•#]+|\d+[.)]) |\*\*/g, "")
        .trim()
        .replace(HEADING, "")
        .trim(),
    )
    .find((words) => /[\p{L}\p{N}]/u.test(words) && !/[:：]$|^```/.test(words));
  const [sentence] = line?.split(/(?<!\b(?:e\.g|i\.e|vs|etc))\.(?:\s|$)|。/) ?? [];
  return line && oneLine(sentence || line, TITLE_LENGTH);
}

/** The challenger's open risks, then those that the architect admits. The architect cannot remove the former. */
function openRisks(raised: readonly Disagreement[], admitted: readonly string[]): string[] {
  const keys = new Set(raised.map(({ text }) => riskKey(text)));
  const all = [
    ...raised.map(({ text, state }) => {
      const fate = state === "answered" ? "answered, not confirmed by a challenger" : "unanswered";
      return `${stripMarkdown(text, RISK_LENGTH)} (${fate})`;
    }),
    ...admitted.filter((text) => !keys.has(riskKey(text))).map((text) => stripMarkdown(text, RISK_LENGTH)),
  ];
  const more = all.length - MAX_RISKS;
  return more > 0 ? [...all.slice(0, MAX_RISKS), `And ${more} more.`] : all;
}
