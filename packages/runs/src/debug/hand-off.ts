import { CommitRefused, secretToCommit } from "../checkout/index.ts";
import type { Fix } from "./attempt.ts";
import { blocked, type Case, isUnattended, show } from "./case.ts";
import { commitMessageOf } from "./message.ts";
import { bugNote, symptomOf } from "./notes.ts";
import { review, simplify } from "./polish.ts";
import { publish } from "./publish.ts";
import { editsQuestion, mustFixQuestion, polishQuestion } from "./questions.ts";
import type { Ending } from "./record.ts";
import type { DebugRecord, Delivery, Diagnosis, Handoff } from "./schema.ts";
import { holdingEdits } from "./scope.ts";
import { findingsText } from "./sections.ts";
import { tryAlone } from "./standalone.ts";
import { earlierCommits, testsText } from "./wording.ts";

export async function handOff(debugging: Case, diagnosis: Diagnosis, verified: Fix): Promise<Ending> {
  const { run, input, record, workspace } = debugging;
  const { delivery } = record;
  const { root } = workspace;
  record.handoff = handoffOf(record, diagnosis, verified);
  show(debugging);
  let fix = verified;
  const polish = isUnattended(debugging)
    ? "skip"
    : run.ask(polishQuestion(record.handoff, fix.attempt)).choice;
  const findings = findingsText(record, diagnosis);
  if (polish === "simplify" || polish === "both") fix = await simplify(debugging, fix, findings);
  if (polish === "review" || polish === "both") await review(debugging, fix, findings);
  const handoff = handoffOf(record, diagnosis, fix);
  record.handoff = handoff;
  const { tree, attempt } = fix;
  await run.step("fix.diff", () => run.writeArtifact("fix.diff", attempt.diff));
  show(debugging);
  if (hasMustFix(record) && run.ask(mustFixQuestion(record)).choice === "stop") return STOPPED;

  if (!run.repo) delivery.not_committed = "This folder is not in a git repository.";
  else if (!input.commit) delivery.not_committed = "--no-commit was given.";
  const alone = delivery.not_committed ? "holds" : await tryAlone(debugging, fix);
  if (alone === "needs-uncommitted") {
    if (isUnattended(debugging)) return blocked(debugging, `${LEANS} Commit them, and run it again.`);
    delivery.not_committed = `${LEANS} Commit it with them.`;
  }
  const shared = delivery.not_committed ? [] : holdingEdits(debugging, attempt.files);
  const choice = shared.length > 0 ? run.ask(editsQuestion(shared)).choice : "both";
  if (choice === "stop") return STOPPED;
  if (choice === "leave") delivery.not_committed = "You chose to leave it beside your own edits.";

  await run.step("apply", () => workspace.apply(tree));
  Object.assign(delivery, {
    applied: true,
    files: attempt.files,
    branch: debugging.branch ?? workspace.start.branch,
  });
  // Also without a commit, since the result would otherwise advise one.
  const secret = await run.step("secret", () => run.repo && secretToCommit(run, root, attempt.files));
  if (secret) {
    delivery.stopped_by = "secret";
    delivery.not_committed = `${secret} Take it out before you commit the fix, which is in ${root}.`;
  }
  show(debugging);
  if (!delivery.not_committed) {
    const message = commitMessageOf(record, handoff, fix.reply.subject);
    const request = { tree, paths: attempt.files, message, notes: [bugNote(record, true)] };
    const made = await run.step<Partial<Delivery>>("commit", () =>
      workspace.commit(request).then(
        (commit) => ({ commit }),
        (error: unknown) =>
          error instanceof CommitRefused ? { not_committed: error.message } : Promise.reject(error),
      ),
    );
    Object.assign(delivery, made, made.not_committed && { stopped_by: "git" });
    show(debugging);
  }
  await publish(debugging, handoff, fix.reply.subject);
  const where = delivery.commit ? `committed as ${delivery.commit.slice(0, 8)}` : "not committed";
  const caveat = attempt.suite_verdict === "failed-before" ? " The suite still fails, as it did before." : "";
  const doubt = alone === "unclear" ? " It was seen to work only beside your uncommitted changes." : "";
  const earlier = delivery.push?.state === "pushed" && debugging.standing?.unpublished;
  const along = earlier ? ` The push also published ${earlierCommits(earlier)}.` : "";
  return { status: "fixed", summary: `Fixed, and ${where}. ${handoff.fix}${caveat}${doubt}${along}` };
}

const LEANS = "The regression test passes only with your uncommitted changes in other files.";

const STOPPED: Ending = {
  status: "stopped",
  summary: "You stopped the run. The fix was verified, and not applied; the run keeps it as fix.diff.",
};

const hasMustFix = ({ review }: DebugRecord): boolean =>
  review?.findings.some(({ severity }) => severity === "must-fix") ?? false;

/** The model's confidence counts only as far as the engine's own checks bear it out. */
function handoffOf(record: DebugRecord, diagnosis: Diagnosis, { attempt, reply }: Fix): Handoff {
  const isSolid = attempt.suite_verdict === "passed" && record.reproduction?.verdict !== "flaky";
  const stated = hasMustFix(record) ? "low" : diagnosis.confidence;
  const beside = record.scope?.dirty_files.length
    ? " Your uncommitted changes were in place for these runs."
    : "";
  return {
    problem: symptomOf(record),
    root_cause: diagnosis.root_cause,
    tests: testsText(attempt) + beside,
    fix: reply.fix,
    prevention: reply.prevention,
    confidence: stated === "high" && !isSolid ? "medium" : stated,
  };
}
