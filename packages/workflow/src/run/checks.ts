import { checkCommands } from "../gates/phase/commands.ts";
import { checkVerdict } from "../gates/phase/outcome.ts";
import { judgedNow } from "../state/judged.ts";
import { beginWork, type PhaseRun, verbatimStep, withinStep } from "./phase-run.ts";
import { clearFixedFailure, type Judgement, saveVerdict } from "./run-gate.ts";

const CHECKS = ["commands", "lint", "typecheck", "test"];

/** Runs lint, typecheck and tests ahead of the reviews, so that no model is paid to read failing code. Only a failure is stored. */
export async function runChecks(outer: PhaseRun, { isEarly = false } = {}): Promise<Judgement | undefined> {
  const phaseRun = withinStep(outer, "checks");
  const now = () => judgedNow(phaseRun.located, "dev", "phase");
  const content = JSON.stringify(await verbatimStep(phaseRun, "content", now));
  if (phaseRun.checked.has(content)) return undefined;
  const work = beginWork(phaseRun, "work", "Running the project's checks");
  const verdict = checkVerdict(work, await checkCommands(work, { isEarly }));
  // A failing command may have written a file, which must not make its own failure look out of date.
  if (!verdict.passed)
    return saveVerdict(phaseRun, "phase", verdict, await verbatimStep(phaseRun, "left", now));
  if (!isEarly) phaseRun.checked.add(content);
  await verbatimStep(phaseRun, "forget", () => clearFixedFailure(phaseRun, CHECKS));
  return undefined;
}
