import type { DebateResult } from "../schema.ts";

/** The last round's concessions that came from a substitute or a fallback, not from the chosen adversary. */
export function standInConcessions({ rounds, single_agent }: Pick<DebateResult, "rounds" | "single_agent">) {
  return (rounds.at(-1)?.turns ?? []).flatMap(({ agent, concedes, substituted, degraded }) => {
    // A lone agent is no stand-in: the result reports it as `single_agent`.
    const wanted = (single_agent ? undefined : substituted?.wanted) ?? degraded?.agent;
    return concedes && wanted && wanted !== agent ? { agent, wanted } : [];
  });
}

/** How a debate came out, in a few words. A plain "Consensus" means that the chosen adversary, a second agent, conceded. */
export function debateHeadline(result: DebateResult) {
  if (result.stop_reason === "blocked") return "Blocked";
  if (!result.consensus) return "No consensus";
  if (standInConcessions(result).length > 0) return "Conceded by a stand-in";
  return result.single_agent ? "Consensus of one agent" : "Consensus";
}
