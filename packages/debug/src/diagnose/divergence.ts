import type { DiagnosisReply, FixReply } from "../prompts/replies.ts";

/** Why a person must agree to a change. A "convergent" one only restores what was intended, and needs no consent. */
export function statedDivergence({ change, change_reason }: DiagnosisReply | FixReply): string[] {
  if (change === "convergent") return [];
  const lead =
    change === "divergent"
      ? "Others would have to agree to the change."
      : "It is not certain that the change only restores what was intended.";
  return [`${lead} ${change_reason}`.trim()];
}

export function diagnosedDivergence(reply: DiagnosisReply): string[] {
  return [
    ...statedDivergence(reply),
    ...(reply.design_fault ? ["The design is at fault, so no local fix is right."] : []),
    ...(reply.confidence === "low" ? ["Confidence in the diagnosis is low."] : []),
  ];
}
