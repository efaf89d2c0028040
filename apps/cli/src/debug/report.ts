import { debugExitCode, debugInputSchema, readDebugOutcome, unattendedResult } from "@whytrail/debug";
import type { RunHome, RunState } from "@whytrail/engine";
import { printJson, tell } from "../output.ts";
import { describeNextStep } from "../runs/next-step.ts";
import { reportRun } from "../runs/report.ts";

/** An unattended mode prints its own JSON, however the run ended. */
export async function reportDebug(
  home: RunHome,
  state: RunState,
  options: { json?: boolean | undefined },
): Promise<void> {
  const { mode } = debugInputSchema.parse(state.input);
  const outcome = readDebugOutcome(state);
  if (mode === "interactive") await reportRun(home, state, options);
  else {
    printJson(unattendedResult(mode, outcome));
    if (state.status !== "finished") tell(describeNextStep(state));
  }
  process.exitCode = debugExitCode(outcome);
}
