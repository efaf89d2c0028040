import type { Activity, RunState } from "@whytrail/engine";
import { revisionOf } from "../revision-of.ts";

/** One message of a run's stream. The server draws the page, and only the streaming text is drawn in the browser. */
export interface Pulse {
  /** Changes when the page has to be drawn again. */
  revision: string;
  active: Activity[];
}

export function pulseOf({ active, updated_at: _at, elapsed_ms: _elapsed, ...drawn }: RunState): Pulse {
  return { revision: revisionOf([drawn, active.map(({ name }) => name)]), active };
}
