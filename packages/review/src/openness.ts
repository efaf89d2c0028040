import type { RunState } from "@whytrail/engine";

export const IDLE_MINUTES = 120;

/** Only an open review blocks a new one. An unfinished review is set aside after `IDLE_MINUTES`. */
export type Openness = "open" | "set-aside" | "closed";

export function reviewOpenness(
  { status, updated_at }: Pick<RunState, "status" | "updated_at">,
  now: number,
): Openness {
  if (status === "finished" || status === "cancelled") return "closed";
  return status !== "running" && now - Date.parse(updated_at) >= IDLE_MINUTES * 60_000 ? "set-aside" : "open";
}
