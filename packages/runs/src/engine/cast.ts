import { HOW_TO_CONNECT } from "@whytrail/agents";
import type { Access, Roster } from "@whytrail/agents/types";
import { UserError } from "@whytrail/git";

export interface Cast {
  agent: string;
  /** The fallback, then those who replace it if it turns out not to be installed. */
  standIns: string[];
  /** Why `agent` is not the one wanted. */
  lacking?: string;
}

export function castFor(roster: Roster, wanted: string | undefined, access: Access): Cast {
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
