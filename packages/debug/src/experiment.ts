import type { CommandResult } from "@whytrail/workspace";
import { type Case, show } from "./case.ts";
import { refusal, runOn } from "./commands.ts";
import type { Lead } from "./investigate.ts";
import { endingOf, transcript } from "./wording.ts";

type Experiment = NonNullable<Lead["experiment"]>;

/** Undefined when the command did not get to an answer. */
export function predictionHeld({ expect, prints }: Experiment, result: CommandResult): boolean | undefined {
  if (result.ending !== "exited") return undefined;
  return result.passed === (expect === "pass") && result.output.includes(prints?.trim() ?? "");
}

/** Why the hypothesis is refuted, if it is. The prediction was stored before the command ran. */
export async function testPrediction(
  debugging: Case,
  { hypothesis, experiment }: Lead,
): Promise<string | undefined> {
  if (!experiment) return undefined;
  const { command, expect, prints } = experiment;
  hypothesis.experiment = { command };
  show(debugging);
  const purpose = `test the prediction of ${hypothesis.id}`;
  if (await refusal(debugging, [{ command, purpose, from: "model" }])) return undefined;
  const name = `experiment-${hypothesis.id}`;
  const result = await runOn(debugging, name, debugging.workspace.start.tree, command);
  const held = predictionHeld(experiment, result);
  hypothesis.experiment = { command, result, held };
  debugging.outputs[name] = transcript(result);
  if (held !== false) return undefined;
  return `Its prediction was wrong: \`${command}\` was to ${expect}${prints ? ` and print "${prints}"` : ""}, and did not (${endingOf(result)}).`;
}
