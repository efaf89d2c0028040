import { type RunHome, type RunState, renderRun } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { print, printable, printJson, tell } from "../output.ts";
import { describeNextStep } from "./next-step.ts";

/**
 * Prints a finished run's result. Any other run exits 1 and says how to go on; its JSON is
 * `{id, kind, status, error, question}`, so that no script can take it for a result.
 */
export async function reportRun(
  home: RunHome,
  state: RunState,
  { json }: { json?: boolean | undefined } = {},
): Promise<void> {
  if (state.status === "finished") {
    if (json) printJson(state.result);
    else print(printable((await renderRun(home, state, loadKind)) ?? "").trimEnd());
    return;
  }
  const { id, kind, status, error = null, question = null } = state;
  if (json) printJson({ id, kind, status, error, question });
  tell(describeNextStep(state));
  process.exitCode = 1;
}
