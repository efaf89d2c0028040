import type { RunDecision } from "@whytrail/engine";
import { concedes, failureIn } from "./concession.ts";
import { kindOfRound, type RoundKind } from "./plan.ts";

export const VERDICTS = ["critical", "none", "unclear"] as const;
export const STOP_REASONS = [
  "unparsable",
  "no-critical",
  "max-rounds",
  "length-converged",
  "blocked",
] as const;
export const VIOLATION_KINDS = [
  "parse-failed-no-degraded",
  "insufficient-attempts",
  "missing-reason",
  "silent-success",
] as const;

export type Verdict = (typeof VERDICTS)[number];
export type StopReason = (typeof STOP_REASONS)[number];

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
  verdict?: Verdict | undefined;
}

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

export interface Round {
  round: number;
  kind: RoundKind;
  /** The closing ruling, which has the number of the round that it judges. */
  closing: boolean;
  turns: readonly TurnSummary[];
}

export function toRounds(rounds: readonly RoundInput[]): Round[] {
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
