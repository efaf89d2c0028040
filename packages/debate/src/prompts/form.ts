import { DECISION_GUIDE } from "@whytrail/engine";
import type { RoundKind } from "../plan.ts";

const BODY: Record<RoundKind, string> = {
  propose: "PROPOSE: <the plan, and why>",
  challenge: "CHALLENGE: <the critical risks as a numbered list, or the one word none>",
  respond: "RESPOND: <your answer to each risk, then the plan now>",
};

const VERDICT_RULE =
  'The verdict is one word, and ends the reply: "none" only if the plan can be built as it stands, with no condition, and otherwise "critical". With "none", CHALLENGE is that one word too: reasons and minor points go in NOTES.';

const DECISION_RULE = `DECISION is one JSON object, on top of those tokens, for the whole plan as it now stands. ${DECISION_GUIDE} Keep the options that were rejected earlier, and add any plan of your own that you have dropped.`;

const DECISION =
  'DECISION: {"title": "<…>", "reason": "<…>", "rejected": [{"option": "<…>", "why": "<…>"}], "tradeoffs": ["<…>"], "risks": ["<…>"]}';

export const RESTATE_VERDICT =
  'Your first reply gave no clear verdict: a concession can have no other words beside it, except in NOTES. Restate it. If any point of it is critical, list it and give the verdict "critical". If none is, write "none" for both CHALLENGE and VERDICT. If you could not judge the plan, say that you are blocked.';

/** The placeholders are in angle brackets, which the parser reads as empty, so that an echo of this is no reply. */
export function replyInstructions(kind: RoundKind, isClosing: boolean): string {
  const isChallenge = kind === "challenge";
  return [
    `Reply in about ${isClosing ? 80 : 200} tokens, in the language of the topic, with these English labels, each at the start of a line. Write nothing before them, use no code block, and do not say which model you are. ${isChallenge ? VERDICT_RULE : DECISION_RULE}`,
    'If you cannot do what is asked, reply only "BLOCKED:" and why.\n',
    "STATUS: ok",
    BODY[kind],
    "NOTES: <assumptions and minor points, and the ids of the past entries that you relied on>",
    isChallenge ? "VERDICT: critical|none" : DECISION,
  ].join("\n");
}
