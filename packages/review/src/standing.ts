import type { RunState } from "@whytrail/engine";

export const IDLE_MINUTES = 120;

/** Only an open topic stands in the way of a new one. */
export type Standing = "open" | "set-aside" | "closed";

export function standingOf(
  { status, updated_at }: Pick<RunState, "status" | "updated_at">,
  now: number,
): Standing {
  if (status === "finished" || status === "cancelled") return "closed";
  return status !== "running" && now - Date.parse(updated_at) >= IDLE_MINUTES * 60_000 ? "set-aside" : "open";
}
