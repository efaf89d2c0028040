import { CommitRefused, secretToCommit } from "@whytrail/workspace";
import { hasMustFix, settleReview } from "./address.ts";
import type { Fix } from "./attempt.ts";
import { blocked, type Case, isUnattended, show } from "./case.ts";
import { commitMessageOf } from "./message.ts";
import { notesOf, symptomOf } from "./notes.ts";
import { review, simplify } from "./polish.ts";
import { publish } from "./publish.ts";
import { editsQuestion, polishQuestion } from "./questions.ts";
import type { Ending } from "./record.ts";
import { settleDecision } from "./reword.ts";
import type { Attempt, DebugRecord, Delivery, Diagnosis, Handoff } from "./schema.ts";
import { holdingEdits } from "./scope.ts";
import { findingsText } from "./sections.ts";
import { pathsToCommit, whyCommitFails, whyFailsAlone } from "./standalone.ts";
import { failingIn, listed } from "./suite.ts";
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
  const keep = async (latest: Fix, round = 0): Promise<void> => {
    record.handoff = handoffOf(record, diagnosis, latest);
    await run.step(`fix.diff${round || ""}`, () => run.writeArtifact("fix.diff", latest.attempt.diff));
    show(debugging);
  };
  await keep(fix);
  const settled = await settleReview(debugging, diagnosis, fix, keep);
  if (!settled) return STOPPED;
  fix = settled;
  const handoff = handoffOf(record, diagnosis, fix);
  const { tree, attempt } = fix;

  if (!run.repo) delivery.not_committed = "This folder is not in a git repository.";
  else if (!input.commit) delivery.not_committed = "--no-commit was given.";
  const paths = delivery.not_committed ? attempt.files : pathsToCommit(debugging, attempt);
  const alone = delivery.not_committed ? undefined : await whyFailsAlone(debugging, fix);
  if (alone) {
    if (isUnattended(debugging))
      return blocked(debugging, `${alone} Commit what it needs, and run it again.`);
    delivery.not_committed = alone;
  }
  const shared = delivery.not_committed ? [] : holdingEdits(debugging, paths);
  const choice = shared.length > 0 ? run.ask(editsQuestion(shared)).choice : "both";
  if (choice === "stop") return STOPPED;
  if (choice === "leave") delivery.not_committed = "You chose to leave it beside your own edits.";
  if (!delivery.not_committed) settleDecision(debugging, diagnosis);

  await run.step("apply", () => workspace.apply(tree));
  Object.assign(delivery, {
    applied: true,
    files: paths,
    branch: debugging.branch ?? workspace.start.branch,
  });
  // Also without a commit, since the result would otherwise advise one.
  const secret = await run.step("secret", () => run.repo && secretToCommit(run, root, paths));
  if (secret) {
    delivery.stopped_by = "secret";
    delivery.not_committed = `${secret} Take it out before you commit the fix, which is in ${root}.`;
  }
  show(debugging);
  if (!delivery.not_committed) {
    const message = commitMessageOf(record, handoff, fix.reply.subject);
    const request = { tree, paths, message, notes: notesOf(record, true) };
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
  if (alone) return blocked(debugging, `The fix is in your files, and not committed. ${alone}`);
  const { commit } = delivery;
  const fault = commit && (await whyCommitFails(debugging, fix, commit));
  if (fault) {
    delivery.commit_fails = `Commit ${commit.slice(0, 8)} is not what was verified, since a hook or another commit changed the files. There, ${fault}`;
    return blocked(debugging, `${delivery.commit_fails} It was not pushed.`);
  }
  await publish(debugging, handoff, fix.reply.subject);
  const where = commit
    ? `Fixed, and committed as ${commit.slice(0, 8)}.`
    : "The fix is applied, and not committed.";
  const earlier = delivery.push?.state === "pushed" && debugging.standing?.unpublished;
  const along = earlier ? ` The push also published ${earlierCommits(earlier)}.` : "";
  return { status: "fixed", summary: `${where} ${handoff.fix}${caveatOf(attempt)}${along}` };
}

function caveatOf({ suite, suite_verdict, is_uncompared }: Attempt): string {
  if (is_uncompared) return " The suite still fails, and could not be compared with how it did before.";
  return suite_verdict === "failed-before"
    ? ` The suite still fails, as it did before: ${listed(failingIn(suite))}.`
    : "";
}

const STOPPED: Ending = {
  status: "stopped",
  summary: "You stopped the run. The fix was verified, and not applied; the run keeps it as fix.diff.",
};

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
