import { type Access, HOW_TO_CONNECT, type Roster } from "@whytrail/agents";
import { UserError } from "@whytrail/system";

/** The agent chosen for a turn, and who may replace it. */
export interface ChosenAgent {
  agent: string;
  /** The fallback, then those who replace it if it turns out not to be installed. */
  standIns: string[];
  /** Why `agent` is not the one wanted. */
  lacking?: string;
}

/** The `wanted` agent if it is connected and has this access, and otherwise the fallback. */
export function chooseTurnAgent(roster: Roster, wanted: string | undefined, access: Access): ChosenAgent {
  if (roster.agents.length === 0) throw new UserError(HOW_TO_CONNECT);
  const able = [roster.fallback ?? [], roster.agents]
    .flat()
    .filter(({ canWrite }) => canWrite || access === "read");
  const standIns = [...new Set(able.map(({ name }) => name))];
  const [fallback] = standIns;
  if (!fallback)
    throw new UserError("None of your agents can edit files. Connect a CLI or a `command` agent.");
  if (!wanted || standIns.includes(wanted)) return { agent: wanted || fallback, standIns };
  const isThere = roster.agents.some(({ name }) => name === wanted);
  return {
    agent: fallback,
    standIns,
    lacking: `${wanted} ${isThere ? "cannot edit files" : "is not installed"}.`,
  };
}

type Pair = readonly [string, string];

/**
 * Agents for two roles that check each other. A `chosen` one stands. Any other role gets its `usual` agent, or else one
 * that the other role does not have.
 */
export function chooseAgentPair(
  roster: Roster,
  chosen: readonly [string | undefined, string | undefined],
  usual: Pair,
): Pair {
  const names = [...new Set([roster.fallback ?? [], roster.agents].flat().map(({ name }) => name))];
  const pick = (own: string, taken: string | undefined, spared?: string): string => {
    // One that is not installed will be replaced by the fallback.
    const other = taken && !names.includes(taken) ? names[0] : taken;
    const free = names.length > 1 ? names.filter((name) => name !== other) : [];
    return free.includes(own) ? own : (free.find((name) => name !== spared) ?? free[0] ?? own);
  };
  const first = chosen[0] ?? pick(usual[0], chosen[1], usual[1]);
  return [first, chosen[1] ?? pick(usual[1], first)];
}
