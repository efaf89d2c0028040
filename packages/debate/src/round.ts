import { kindOfRound, type RoundKind } from "./plan.ts";
import { concedes, failureIn } from "./reply/concession.ts";
import type { RoundSummary } from "./reply/summary.ts";

export const STOP_REASONS = [
  "unparsable",
  "no-critical",
  "max-rounds",
  "length-converged",
  "blocked",
  "cancelled",
] as const;
export const VIOLATION_KINDS = [
  "parse-failed-no-degraded",
  "insufficient-attempts",
  "missing-reason",
  "silent-success",
] as const;

export type StopReason = (typeof STOP_REASONS)[number];

/** A summary, with how it came about. */
export interface TurnSummary extends RoundSummary {
  agent?: string | undefined;
  /** The first agent failed so many times, and the fallback took the turn. */
  degraded?: { attempts: number; reason: string } | undefined;
}

/** A round of one reply or several. Without `kind`, its place in the list and its labels decide. */
export type RoundInput =
  | (TurnSummary & { kind?: RoundKind | undefined })
  | readonly TurnSummary[]
  | { kind?: RoundKind | undefined; closing?: boolean | undefined; turns: readonly TurnSummary[] };

export interface NumberedRound {
  round: number;
  kind: RoundKind;
  /** The closing ruling, which has the number of the round that it judges. */
  closing: boolean;
  turns: readonly TurnSummary[];
}

export function toRounds(rounds: readonly RoundInput[]): NumberedRound[] {
  let round = 0;
  return rounds.map((given) => {
    const turns = "turns" in given ? given.turns : isList(given) ? given : [given];
    const stated = "kind" in given ? given.kind : undefined;
    const closing = "closing" in given && given.closing === true;
    if (!closing) round++;
    return {
      round,
      kind: stated ?? inferKind(turns, closing ? "challenge" : kindOfRound(round)),
      closing,
      turns,
    };
  });
}

const isList = (given: RoundInput): given is readonly TurnSummary[] => Array.isArray(given);

/** The kind that is due, unless the replies lack its label and carry another's. */
function inferKind(turns: readonly TurnSummary[], due: RoundKind): RoundKind {
  const has = (kind: RoundKind): boolean => turns.some((turn) => turn[kind]?.trim());
  return has(due) ? due : ((["propose", "respond", "challenge"] as const).find(has) ?? due);
}

/** Whether a reply gives what its round asks for. A challenger that finds nothing need only say so. */
export function isUsable(turn: TurnSummary, kind: RoundKind): boolean {
  if (turn.blocked || failureIn(turn)) return false;
  return turn.parsed && (Boolean(turn[kind]?.trim()) || (kind === "challenge" && concedes(turn)));
}
