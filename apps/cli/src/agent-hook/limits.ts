import type { LookUp } from "./look-up.ts";

/** How long a hook may take. */
export interface HookLimits {
  /** Aborted once the agent no longer waits. Nothing may then be marked as said. */
  signal: AbortSignal;
  lookUp: LookUp;
}
