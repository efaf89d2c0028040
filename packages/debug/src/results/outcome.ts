import type { RunState } from "@whytrail/engine";
import { debugInputSchema } from "../input.ts";
import { type Attempt, type DebugRecord, debugRecordSchema } from "../record/schema.ts";

/** How far a debug run got, whether or not it finished. */
export interface DebugOutcome {
  /** Missing when it stopped before it had anything to show. */
  record?: DebugRecord | undefined;
  /** Why it did not finish, and the command that goes on. */
  unfinished?: { reason: string; resume?: string | undefined } | undefined;
  /** Why git made no commit, when the run was to make one. */
  commitRefused?: string | undefined;
}

type State = Pick<RunState, "id" | "input" | "status" | "error" | "progress" | "result">;

export function readDebugOutcome({ id, input, status, error, progress, result }: State): DebugOutcome {
  const { data: record } = debugRecordSchema.safeParse(status === "finished" ? result : progress);
  if (status === "finished") {
    if (!record) return { unfinished: { reason: `The result of run ${id} cannot be read.` } };
    // A person may have chosen to leave it uncommitted.
    const wasDue = record.mode === "interactive" ? record.delivery.stopped_by : record.scope;
    const wantedCommit = wasDue && debugInputSchema.safeParse(input).data?.commit;
    return { record, commitRefused: wantedCommit ? record.delivery.not_committed : undefined };
  }
  const reason = `Run ${id} did not finish (${status}). ${error ?? ""}`.trim();
  return {
    record,
    unfinished: { reason, resume: status === "cancelled" ? undefined : `whytrail runs resume ${id}` },
  };
}

/** The fix that is in the files, if the engine saw its test fail before it and pass after it. */
export function provenFix({ record }: DebugOutcome): Attempt | undefined {
  if (!record?.delivery.applied || record.delivery.commit_fails) return undefined;
  return record.attempts.findLast(
    ({ state, red, green, old_failures }) =>
      state === "verified" && red?.passed === false && (green?.passed || old_failures),
  );
}

/** The cause whose chain passed the gate, unless its hypothesis was refuted afterwards. */
export function rootCause({ record }: DebugOutcome): string | null {
  if (record?.diagnosis?.gate !== "passed") return null;
  const { hypothesis, root_cause } = record.diagnosis;
  const hasFallen = record.hypotheses.some(
    ({ id, state }) => id === hypothesis && ["refuted", "unproven"].includes(state),
  );
  return hasFallen ? null : root_cause;
}
