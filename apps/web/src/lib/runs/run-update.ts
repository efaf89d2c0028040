import type { CallActivity, RunState } from "@whytrail/engine";
import { hashPageData } from "../hash-page-data.ts";

/** One message of a run's stream. The server draws the page, and only the streaming text is drawn in the browser. */
export interface RunUpdate {
  /** Changes when the page has to be drawn again. */
  revision: string;
  active: CallActivity[];
}

export function toRunUpdate({
  active,
  updated_at: _at,
  elapsed_ms: _elapsed,
  ...drawn
}: RunState): RunUpdate {
  return { revision: hashPageData([drawn, active.map(({ name }) => name)]), active };
}
