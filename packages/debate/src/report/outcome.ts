import { type Briefing, citedEntries } from "@whytrail/engine";
import { excerpt } from "@whytrail/system/wording";
import type { StopReason } from "../round.ts";
import type { DebateInput, DebateResult, DebateRound, Remark } from "../schema.ts";
import { type LatestPlan, latestPlans, usableTurns } from "../usable-turns.ts";
import { validateRetryProtocol } from "../violations.ts";
import { debateDecisions } from "./decisions.ts";
import { listDisagreements } from "./disagreements.ts";
import { standInConcessions } from "./headline.ts";

const TOPIC_LENGTH = 2000;
export const SIDE_NAMES = { backend: "Backend", frontend: "Frontend" };

const ENDINGS: Record<StopReason, string> = {
  unparsable: "two rounds in a row gave nothing usable",
  "no-critical": "the last challenge found nothing critical",
  "max-rounds": "the debate reached its last round before the plan was accepted",
  "length-converged": "the replies settled at about the same length, which is not agreement",
  blocked: "an agent could not do its part",
  cancelled: "the further rounds were cancelled before the plan was accepted",
};

/** In a continued debate, a turn that failed up to round `after` no longer rules out consensus. */
export function buildDebateResult(
  { topic, layer, max_rounds }: DebateInput,
  rounds: DebateRound[],
  stop_reason: StopReason,
  briefing: Briefing,
  { after, remarks }: { after: number; remarks: Remark[] } = { after: 0, remarks: [] },
): DebateResult {
  const turns = rounds.flatMap(({ turns, ...round }) => turns.map((turn) => ({ ...turn, ...round })));
  const plans = latestPlans(rounds);
  const unusable = turns.filter(({ parsed, round }) => !parsed && round > after);
  const failed = [...new Set(unusable.filter(({ blocked }) => !blocked).map(({ round }) => round))];
  const last = rounds.at(-1);
  const consensus = stop_reason === "no-critical" && failed.length === 0;
  const [only, ...others] = new Set(turns.map(({ agent }) => agent));
  const single_agent = only && others.length === 0 && turns.length > 1 ? only : null;
  const conclusion = [
    `${consensus ? "Consensus" : "No consensus"}: ${stop_reason === "no-critical" && last?.closing ? "the closing ruling found nothing critical" : ENDINGS[stop_reason]}.`,
    last?.closing &&
      last.turns.some(({ verdict }) => verdict === "critical") &&
      "The closing ruling found critical risks.",
    last?.turns.some(({ role, verdict }) => role === "adversary" && verdict === "unclear") &&
      "The adversary gave no clear verdict, though it was asked to restate.",
    ...unusable.map(({ blocked }) => blocked && sentence(blocked)),
    failed.length > 0 &&
      `${stop_reason === "no-critical" ? "But a" : "A"} usable reply is missing from round${failed.length > 1 ? "s" : ""} ${failed.join(", ")}.`,
    plans.length === 0 && "No usable proposal came.",
    ...standInConcessions({ rounds, single_agent }).map(
      ({ agent, wanted }) => `${agent} conceded as a stand-in for ${wanted}.`,
    ),
    single_agent
      ? `One agent, ${single_agent}, played every role, in separate conversations.`
      : consensus && selfApprovalNote(rounds),
  ];
  const spoken = usableTurns(rounds).map(({ text }) => text);
  return {
    topic: excerpt(topic, TOPIC_LENGTH),
    layer,
    max_rounds,
    stop_reason,
    consensus,
    conclusion: conclusion.filter(Boolean).join(" "),
    final_proposal: plans.map((plan) => planText(plan, layer === "fullstack")).join("\n\n") || null,
    decisions: debateDecisions({ topic, rounds }),
    remarks,
    disagreements: listDisagreements(rounds),
    table: turns.map(({ round, kind, closing, side, agent, point }) => ({
      round,
      kind,
      closing,
      side,
      agent,
      point,
    })),
    cited: citedEntries(briefing, spoken.join("\n")),
    single_agent,
    rounds,
    violations: validateRetryProtocol(rounds),
  };
}

const sentence = (text: string): string => (/[.!?。]$/.test(text) ? text : `${text}.`);

/** Newest first, since a response can overturn the proposal. */
function planText({ side, proposal, amendments }: LatestPlan, isFullstack: boolean): string {
  const [latest, ...older] = amendments.toReversed();
  const at = latest?.search(/^\*{0,2}plan now\*{0,2}[:：]/im) ?? -1;
  const responses = latest === undefined ? [] : [at < 0 ? latest : latest.slice(0, at).trim(), ...older];
  const parts = [
    at >= 0 && latest?.slice(at),
    ...responses.map((response) => response && `In response to the challenge:\n${response}`),
    latest === undefined ? proposal : `The proposal before that:\n${proposal}`,
  ];
  return `${isFullstack ? `${SIDE_NAMES[side]}:\n` : ""}${parts.filter(Boolean).join("\n\n")}`;
}

/** A fallback can end up judging a plan that it wrote, even where other agents spoke too. */
function selfApprovalNote(rounds: readonly DebateRound[]): string | undefined {
  const [proposed, challenged] = rounds.slice(-2);
  const own = challenged?.turns.find(({ side, agent }) =>
    proposed?.turns.some((turn) => turn.side === side && turn.agent === agent),
  );
  return own && `${own.agent} accepted its own plan, in a separate conversation.`;
}
