import type { RoundKind } from "../plan.ts";

const BODY: Record<RoundKind, string> = {
  propose: "PROPOSE: <the decision, its reason, tradeoffs and risks>",
  challenge: "CHALLENGE: <the critical risks as a numbered list, or that there are none>",
  respond: "RESPOND: <your answer to each risk, then the plan now>",
};

const VERDICT_RULE =
  ' The verdict is one word: "none" only if the plan can be built as it stands, with no condition, and otherwise "critical". With "none", list nothing under CHALLENGE: minor points go in NOTES.';

/** The placeholders are in angle brackets, which the parser reads as empty, so that an echo of this is no reply. */
export function formOf(kind: RoundKind): string {
  const isChallenge = kind === "challenge";
  return [
    `Reply in about 200 tokens, in the language of the topic, with these English labels, each at the start of a line. Write nothing before them, use no code block, and do not say which model you are.${isChallenge ? VERDICT_RULE : ""}\n`,
    "STATUS: <a word or two>",
    BODY[kind],
    "NOTES: <assumptions and minor points, and the ids of the past entries that you relied on>",
    ...(isChallenge ? ["VERDICT: critical|none"] : []),
  ].join("\n");
}
