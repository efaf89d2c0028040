import type { DebateResult } from "./schema.ts";

/** The concessions of the last round that another agent gave than the adversary that was called. */
export function standInConcessions({ rounds, single_agent }: Pick<DebateResult, "rounds" | "single_agent">) {
  return (rounds.at(-1)?.turns ?? []).flatMap(({ agent, concedes, substituted, degraded }) => {
    // A lone agent takes both roles as a matter of course, and the result says that.
    const wanted = (single_agent ? undefined : substituted?.wanted) ?? degraded?.agent;
    return concedes && wanted && wanted !== agent ? { agent, wanted } : [];
  });
}

/** How a debate came out, in the words of a list. Only a plain "Consensus" is that of the adversary that was called. */
export function debateStanding(result: DebateResult) {
  if (result.stop_reason === "blocked") return "Blocked";
  if (!result.consensus) return "No consensus";
  if (standInConcessions(result).length > 0) return "Conceded by a stand-in";
  return result.single_agent ? "Consensus of one agent" : "Consensus";
}
