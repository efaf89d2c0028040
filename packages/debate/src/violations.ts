import { REQUIRED_RETRY_ATTEMPTS } from "@whytrail/engine";
import { type RoundInput, type TurnSummary, toRounds, type VIOLATION_KINDS } from "./round.ts";

export interface Violation {
  /** From 1. */
  round: number;
  kind: (typeof VIOLATION_KINDS)[number];
  agent?: string | undefined;
  message: string;
}

const NO_REASON = /^(?:unknown(?: error| reason)?|n\/?a|none|null|undefined|未知|无|[-?])?[.。]?$/i;

/** Each place where a failure was hidden, or the fallback was called too early or with no cause. */
export function validateRetryProtocol(rounds: readonly RoundInput[]): Violation[] {
  return toRounds(rounds).flatMap(({ round, turns }) =>
    turns.flatMap((turn) =>
      findFaults(turn).map(([kind, message]) => ({
        round,
        kind,
        ...(turn.agent && { agent: turn.agent }),
        message,
      })),
    ),
  );
}

type Fault = [Violation["kind"], string];

function findFaults(turn: TurnSummary): Fault[] {
  const { parsed, degraded, blocked, propose, challenge, respond, notes, verdict } = turn;
  if (!degraded) {
    if (blocked) return [];
    if (!parsed)
      return [["parse-failed-no-degraded", "The reply could not be read, yet is not marked degraded."]];
    const hasContent =
      verdict === "none" ||
      verdict === "unclear" ||
      [propose, challenge, respond, notes].some((text) => text?.trim());
    return hasContent ? [] : [["silent-success", "The reply has no content, yet is not marked degraded."]];
  }
  const faults: Fault[] = [];
  if (!(degraded.attempts >= REQUIRED_RETRY_ATTEMPTS)) {
    const tries = `${degraded.attempts} of the ${REQUIRED_RETRY_ATTEMPTS} tries`;
    faults.push(["insufficient-attempts", `The turn was degraded after ${tries} that are required.`]);
  }
  if (NO_REASON.test(degraded.reason?.trim() ?? ""))
    faults.push(["missing-reason", "The turn was degraded, and no cause is given."]);
  return faults;
}
