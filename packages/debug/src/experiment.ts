import { fail, ok, type Result } from "@whytrail/system";
import type { CommandResult } from "@whytrail/workspace";
import { type Case, show } from "./case.ts";
import { approveCommands, runOn } from "./commands.ts";
import type { Lead } from "./investigate.ts";
import { endingOf, transcript } from "./wording.ts";

type Experiment = NonNullable<Lead["experiment"]>;

/** Undefined when the command did not get to an answer. */
export function predictionHeld({ expect, prints }: Experiment, result: CommandResult): boolean | undefined {
  if (result.ending !== "exited") return undefined;
  return result.passed === (expect === "pass") && result.output.includes(prints?.trim() ?? "");
}

/** Fails only if the experiment refutes the hypothesis. The prediction was stored before the command ran. */
export async function testPrediction(debugging: Case, { hypothesis, experiment }: Lead): Promise<Result> {
  if (!experiment) return ok();
  const { command, expect, prints } = experiment;
  hypothesis.experiment = { command };
  show(debugging);
  const purpose = `test the prediction of ${hypothesis.id}`;
  if (!(await approveCommands(debugging, [{ command, purpose, from: "model" }])).ok) return ok();
  const name = `experiment-${hypothesis.id}`;
  const result = await runOn(debugging, name, debugging.workspace.start.tree, command);
  const held = predictionHeld(experiment, result);
  hypothesis.experiment = { command, result, held };
  debugging.outputs[name] = transcript(result);
  if (held !== false) return ok();
  return fail(
    `Its prediction was wrong: \`${command}\` was to ${expect}${prints ? ` and print "${prints}"` : ""}, and did not (${endingOf(result)}).`,
  );
}
