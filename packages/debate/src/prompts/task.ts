import type { PlanSide, RoundKind } from "../plan.ts";

export interface TurnPosition {
  round: number;
  kind: RoundKind;
  closing: boolean | undefined;
  side: PlanSide;
  isFullstack: boolean;
  /** Whether a usable proposal for this side has come. */
  hasPlan: boolean;
  /** Whether the round before raised something against this side. */
  isChallenged: boolean;
  hasRemarks: boolean;
}

const FOCUS: Record<PlanSide, string> = {
  backend: "data, interfaces, consistency, failure and operation",
  frontend: "interaction, state, accessibility, and speed as users feel it",
};

/** What this turn is for. A project's own prompt for the role does not replace it. */
export function turnTask(turn: TurnPosition): string {
  const { round, kind, closing, side, isFullstack, hasPlan, hasRemarks } = turn;
  const scope = isFullstack
    ? `The work has a backend plan and a frontend plan, by different authors, and they must fit together. This turn is about the ${side} plan: ${FOCUS[side]}.`
    : `As far as the topic allows, look at it from the ${side}: ${FOCUS[side]}.`;
  const task = closing && hasPlan ? CLOSING : TASKS[kind](turn);
  const remarks = hasRemarks ? " The plan must also meet the user's remarks." : "";
  return `This is ${closing ? "the closing ruling" : `round ${round}`}. ${scope}\n${task}${remarks}`;
}

const CLOSING =
  "The architect has had its last word. Rule briefly on the plan as it now stands. List only the critical risks that are still open, in the same words as before, and any that its changes bring; or say that there are none.";

const TASKS: Record<RoundKind, (turn: TurnPosition) => string> = {
  propose: ({ hasPlan }) =>
    `${hasPlan ? "Revise the plan, starting from the latest response and any ruling on it. Give the whole plan as it now stands, so that it can be read alone." : "Propose a workable plan."} Its first sentence states the decision in under 20 words. Then say how it works, and why. Its tradeoffs and risks go in the decision.`,
  challenge: ({ hasPlan, round }) =>
    hasPlan
      ? `Challenge the latest plan. Give its critical risks, one to a line, the worst first; or say that there are none.${round > 2 ? " Repeat an earlier risk, in the same words, only if it is still open." : ""}`
      : "No usable proposal came, so there is nothing to agree to. Give two or more critical risks that any plan for the topic must deal with, one to a line.",
  respond: ({ isChallenged }) =>
    `${isChallenged ? "Answer the latest challenge, risk by risk: accept it and say what changes, or rebut it with evidence." : "The last round left you no challenge to answer. Check the plan for its weakest point, and amend it if need be."} End the RESPOND part, before NOTES, with a line that begins "Plan now:" and states the decision as it now stands, in under 20 words.`,
};
