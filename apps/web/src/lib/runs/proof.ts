import type { Attempt } from "@whytrail/runs/debug";

/** Whether an attempt may be shown as a fix: its own outputs must bear out its state. */
export function isProven({ state, red, green, suite_verdict }: Attempt): boolean {
  return (
    state === "verified" && red?.passed === false && green?.passed === true && suite_verdict !== "failed"
  );
}
