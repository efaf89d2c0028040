import { debate } from "@whytrail/debate";
import { startRun } from "@whytrail/engine";
import { excerpt } from "@whytrail/system/wording";
import { type DebugContext, endAsBlocked, endAsNeedsHuman, isUnattended, showProgress } from "../context.ts";
import { whyEditsInTheWay } from "../investigate/checkout-state.ts";
import { judgeTrajectory } from "../judge-results/trajectory.ts";
import type { DiagnosisReply } from "../prompts/replies.ts";
import type { DebugEnding } from "../record/lifecycle.ts";
import type { Diagnosis } from "../record/schema.ts";
import { nextQuestion } from "../text/questions.ts";
import { diagnosisSummary } from "../text/sections.ts";
import { diagnosedDivergence } from "./divergence.ts";

/** What follows a diagnosis whose evidence was found: how the run ends, or undefined to go on to the fix. */
export async function decideNextStep(
  debugging: DebugContext,
  diagnosis: Diagnosis,
  reply: DiagnosisReply,
): Promise<DebugEnding | undefined> {
  const { run, record } = debugging;
  const cause = diagnosis.root_cause;
  if (reply.verdict === "infrastructure") {
    // A failure that comes every time is not flaky, whatever its cause.
    return record.reproduction?.verdict === "reproduced"
      ? { status: "diagnosed", summary: `It fails every time, for a cause outside the code. ${cause}` }
      : { status: "flaky-infra", summary: `The cause is outside the code. ${cause}` };
  }
  const outsideCause = reply.outside_cause === "flaky-infrastructure" ? "flaky-infra" : reply.outside_cause;
  const judged = judgeTrajectory(debugging.trajectory, { outsideCause });
  const conflict = judged.ok ? undefined : judged;
  record.divergence = [...(conflict ? [conflict.reason] : []), ...diagnosedDivergence(reply)];
  showProgress(debugging);
  if (isUnattended(debugging)) {
    if (record.divergence.length > 0)
      return endAsNeedsHuman(debugging, record.divergence.join(" "), conflict?.checks);
    const edits = whyEditsInTheWay(record, [...diagnosis.files, diagnosis.test_file ?? ""]);
    return edits ? endAsBlocked(debugging, edits) : undefined;
  }
  const { choice } = run.ask(nextQuestion(record, diagnosis));
  if (choice === "fix") return undefined;
  if (choice === "diagnosis") return { status: "diagnosed", summary: `Diagnosed, and not fixed. ${cause}` };
  const topic = [
    `Rethink the design behind this bug: ${cause}`,
    excerpt(debugging.outputs.report ?? "", 4000),
    diagnosisSummary(record, diagnosis),
  ].join("\n\n");
  const { agent } = debugging.input;
  const start = async () => (await startRun(run.home, debate, { topic, architect: agent })).id;
  record.debate = await run.step("debate", start, { verbatim: true });
  return {
    status: "rethink",
    summary: `The design is at fault. A debate on it has begun: ${record.debate}.`,
  };
}
