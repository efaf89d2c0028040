import * as z from "zod/mini";

const word = z.nullish(z.string());

/** A check run has the first four, and a commit status the others. */
export const rollupSchema = z.object({
  name: word,
  status: word,
  conclusion: word,
  detailsUrl: word,
  context: word,
  state: word,
  targetUrl: word,
});

export interface Check {
  name: string;
  state: "passed" | "failed" | "pending" | "skipped";
  url?: string;
}

const STATES: Record<string, Check["state"]> = {
  SUCCESS: "passed",
  NEUTRAL: "skipped",
  SKIPPED: "skipped",
  PENDING: "pending",
  EXPECTED: "pending",
};

/** An ending that is not known counts as a failure. */
export function checkOf(rollup: z.infer<typeof rollupSchema>): Check {
  const isRunning = rollup.status && rollup.status !== "COMPLETED";
  const url = rollup.detailsUrl || rollup.targetUrl;
  return {
    name: rollup.name || rollup.context || "",
    state: isRunning ? "pending" : (STATES[rollup.conclusion || rollup.state || ""] ?? "failed"),
    ...(url && { url }),
  };
}
