import { debate } from "@whytrail/debate";
import { startRun } from "@whytrail/engine";
import { excerpt } from "@whytrail/system/wording";
import { blocked, type Case, isUnattended, needsHuman, show } from "./case.ts";
import { diagnosedDivergence } from "./divergence.ts";
import { judgeTrajectory } from "./guards/trajectory.ts";
import { nextQuestion } from "./questions.ts";
import type { Ending } from "./record.ts";
import type { DiagnosisReply } from "./replies.ts";
import type { Diagnosis } from "./schema.ts";
import { whyEditsInTheWay } from "./scope.ts";
import { findingsText } from "./sections.ts";

/** What follows a diagnosis that passed the gate. Undefined is "fix it". */
export async function decide(
  debugging: Case,
  diagnosis: Diagnosis,
  reply: DiagnosisReply,
): Promise<Ending | undefined> {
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
  show(debugging);
  if (isUnattended(debugging)) {
    if (record.divergence.length > 0)
      return needsHuman(debugging, record.divergence.join(" "), conflict?.checks);
    const edits = whyEditsInTheWay(debugging, [...diagnosis.files, diagnosis.test_file ?? ""]);
    return edits ? blocked(debugging, edits) : undefined;
  }
  const { choice } = run.ask(nextQuestion(record, diagnosis));
  if (choice === "fix") return undefined;
  if (choice === "diagnosis") return { status: "diagnosed", summary: `Diagnosed, and not fixed. ${cause}` };
  const topic = [
    `Rethink the design behind this bug: ${cause}`,
    excerpt(debugging.outputs.report ?? "", 4000),
    findingsText(record, diagnosis),
  ].join("\n\n");
  const { agent } = debugging.input;
  const start = async () => (await startRun(run.home, debate, { topic, architect: agent })).id;
  record.debate = await run.step("debate", start, { verbatim: true });
  return {
    status: "rethink",
    summary: `The design is at fault. A debate on it has begun: ${record.debate}.`,
  };
}
