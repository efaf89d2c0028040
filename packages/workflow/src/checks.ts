import { checkCommands } from "./gates/phase/commands.ts";
import { verdictOf } from "./gates/phase/outcome.ts";
import { forgetFaults, type Judgement, store } from "./judge.ts";
import { begin, below, namesStep, type Stage } from "./stage.ts";
import { judgedNow } from "./state/judged.ts";

const CHECKS = ["commands", "lint", "typecheck", "test"];

/** Runs lint, typecheck and tests ahead of the reviews, so that no model is paid to read failing code. Only a failure is stored. */
export async function judgeChecks(outer: Stage, { isEarly = false } = {}): Promise<Judgement | undefined> {
  const stage = below(outer, "checks");
  const now = () => judgedNow(stage.located, "dev", "phase");
  const content = JSON.stringify(await namesStep(stage, "content", now));
  if (stage.checked.has(content)) return undefined;
  const work = begin(stage, "work", "Running the project's checks");
  const verdict = verdictOf(work, await checkCommands(work, { isEarly }));
  // A failing command may have written a file, which must not make its own failure look out of date.
  if (!verdict.passed) return store(stage, "phase", verdict, await namesStep(stage, "left", now));
  if (!isEarly) stage.checked.add(content);
  await namesStep(stage, "forget", () => forgetFaults(stage, CHECKS));
  return undefined;
}
