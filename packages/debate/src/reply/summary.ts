import type { RunDecision } from "@whytrail/engine";

export const VERDICTS = ["critical", "none", "unclear"] as const;
export type ChallengeVerdict = (typeof VERDICTS)[number];

/** What one reply says. A label that is missing or empty is left out. */
export interface RoundSummary {
  /** Whether the reply has any of the labels. */
  parsed: boolean;
  /** Of the whole reply, in characters. */
  length: number;
  status?: string | undefined;
  propose?: string | undefined;
  challenge?: string | undefined;
  respond?: string | undefined;
  notes?: string | undefined;
  /** An architect's plan as it now stands. */
  decision?: RunDecision | undefined;
  /** Why the agent could not do what was asked. */
  blocked?: string | undefined;
  /** `unclear` when there is a VERDICT that is neither of the two, or a concession with other words beside it. That is never agreement. */
  verdict?: ChallengeVerdict | undefined;
}
