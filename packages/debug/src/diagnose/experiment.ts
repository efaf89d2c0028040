import { fail, ok, type Result } from "@whytrail/system";
import type { CommandResult } from "@whytrail/workspace";
import { approveCommands, runOnTree } from "../commands.ts";
import { type DebugContext, showProgress } from "../context.ts";
import type { HypothesisToTest } from "../investigate/investigate.ts";
import { commandTranscript, exitText } from "../text/sentences.ts";

type Experiment = NonNullable<HypothesisToTest["experiment"]>;

/** Undefined when the command did not run to its end. */
export function predictionHeld({ expect, prints }: Experiment, result: CommandResult): boolean | undefined {
  if (result.ending !== "exited") return undefined;
  return result.passed === (expect === "pass") && result.output.includes(prints?.trim() ?? "");
}

/** Fails only if the experiment refutes the hypothesis. The prediction was stored before the command ran. */
export async function testPrediction(
  debugging: DebugContext,
  { hypothesis, experiment }: HypothesisToTest,
): Promise<Result> {
  if (!experiment) return ok();
  const { command, expect, prints } = experiment;
  hypothesis.experiment = { command };
  showProgress(debugging);
  const purpose = `test the prediction of ${hypothesis.id}`;
  if (!(await approveCommands(debugging, [{ command, purpose, from: "model" }])).ok) return ok();
  const name = `experiment-${hypothesis.id}`;
  const result = await runOnTree(debugging, name, debugging.workspace.start.tree, command);
  const held = predictionHeld(experiment, result);
  hypothesis.experiment = { command, result, held };
  debugging.outputs[name] = commandTranscript(result);
  if (held !== false) return ok();
  return fail(
    `Its prediction was wrong: \`${command}\` was to ${expect}${prints ? ` and print "${prints}"` : ""}, and did not (${exitText(result)}).`,
  );
}
