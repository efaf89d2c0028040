import type { Attempt } from "@whytrail/debug";

/** Whether an attempt may be shown as a fix: its own outputs must bear out its state. */
export function isProven({ state, red, green, old_failures, suite_verdict }: Attempt): boolean {
  return (
    state === "verified" &&
    red?.passed === false &&
    green !== undefined &&
    (green.passed || Boolean(old_failures?.length)) &&
    suite_verdict !== "failed"
  );
}
