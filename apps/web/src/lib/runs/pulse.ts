import { createHash } from "node:crypto";
import type { Activity, RunState } from "@whytrail/runs";

/** One message of a run's stream. The server draws the page, and only the streaming text is drawn in the browser. */
export interface Pulse {
  /** Changes when the page has to be drawn again. */
  revision: string;
  active: Activity[];
}

export function pulseOf({ active, updated_at: _at, elapsed_ms: _elapsed, ...drawn }: RunState): Pulse {
  const text = JSON.stringify([drawn, active.map(({ name }) => name)]);
  return { revision: createHash("sha256").update(text).digest("base64url"), active };
}
