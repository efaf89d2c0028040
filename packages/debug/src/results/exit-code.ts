import { type DebugOutcome, provenFix } from "./outcome.ts";

/** 1 and 2 mean what they do for every command. */
const DEBUG_EXIT = { done: 0, unfinished: 1, notFixed: 3, flaky: 4, pushFailed: 5 } as const;

export function debugExitCode(outcome: DebugOutcome): number {
  const { record, unfinished } = outcome;
  if (unfinished || !record) return DEBUG_EXIT.unfinished;
  if (outcome.commitRefused) return DEBUG_EXIT.notFixed;
  if (record.status === "fixed" && provenFix(outcome))
    return record.delivery.push?.state === "failed" ? DEBUG_EXIT.pushFailed : DEBUG_EXIT.done;
  if (record.status === "flaky-infra") return DEBUG_EXIT.flaky;
  const wasChosen =
    record.mode === "interactive" && ["diagnosed", "rethink", "stopped"].includes(record.status);
  return wasChosen ? DEBUG_EXIT.done : DEBUG_EXIT.notFixed;
}
