import { CommitRefused, secretToCommit } from "@whytrail/workspace";
import { type DebugContext, endAsBlocked, isUnattended, showProgress } from "../context.ts";
import { hasMustFix, resolveMustFixes } from "../fix/address-review.ts";
import { reviewVerifiedFix, simplifyFix } from "../fix/simplify-and-review.ts";
import type { VerifiedFix } from "../fix/verify.ts";
import { pathsWithUserEdits } from "../investigate/checkout-state.ts";
import type { DebugEnding } from "../record/lifecycle.ts";
import { bugAndDecisionNotes, shortSymptom } from "../record/notes.ts";
import type { Attempt, DebugRecord, Delivery, Diagnosis, Handoff } from "../record/schema.ts";
import { failingTests, testList } from "../suite/compare-runs.ts";
import { editsQuestion, polishQuestion } from "../text/questions.ts";
import { diagnosisSummary } from "../text/sections.ts";
import { earlierCommits, testsText } from "../text/sentences.ts";
import { pathsToCommit, whyCommitFails, whyCommitWouldFail } from "./check-commit.ts";
import { confirmDecision } from "./confirm-decision.ts";
import { fixCommitMessage } from "./message.ts";
import { publishFix } from "./publish.ts";

export async function handOff(
  debugging: DebugContext,
  diagnosis: Diagnosis,
  verified: VerifiedFix,
): Promise<DebugEnding> {
  const { run, input, record, workspace } = debugging;
  const { delivery } = record;
  const { root } = workspace;
  record.handoff = buildHandoff(record, diagnosis, verified);
  showProgress(debugging);
  let fix = verified;
  const polish = isUnattended(debugging)
    ? "skip"
    : run.ask(polishQuestion(record.handoff, fix.attempt)).choice;
  const findings = diagnosisSummary(record, diagnosis);
  if (polish === "simplify" || polish === "both") fix = await simplifyFix(debugging, fix, findings);
  if (polish === "review" || polish === "both") await reviewVerifiedFix(debugging, fix, findings);
  const keep = async (latest: VerifiedFix, round = 0): Promise<void> => {
    record.handoff = buildHandoff(record, diagnosis, latest);
    await run.step(`fix.diff${round || ""}`, () => run.writeArtifact("fix.diff", latest.attempt.diff));
    showProgress(debugging);
  };
  await keep(fix);
  const settled = await resolveMustFixes(debugging, diagnosis, fix, keep);
  if (!settled) return STOPPED;
  fix = settled;
  const handoff = buildHandoff(record, diagnosis, fix);
  const { tree, attempt } = fix;

  if (!run.repo) delivery.not_committed = "This folder is not in a git repository.";
  else if (!input.commit) delivery.not_committed = "--no-commit was given.";
  const paths = delivery.not_committed ? attempt.files : pathsToCommit(debugging, attempt);
  const alone = delivery.not_committed ? undefined : await whyCommitWouldFail(debugging, fix);
  if (alone) {
    if (isUnattended(debugging))
      return endAsBlocked(debugging, `${alone} Commit what it needs, and run it again.`);
    delivery.not_committed = alone;
  }
  const shared = delivery.not_committed ? [] : pathsWithUserEdits(record, paths);
  const choice = shared.length > 0 ? run.ask(editsQuestion(shared)).choice : "both";
  if (choice === "stop") return STOPPED;
  if (choice === "leave") delivery.not_committed = "You chose to leave it beside your own edits.";
  if (!delivery.not_committed) confirmDecision(debugging, diagnosis);

  await run.step("apply", () => workspace.apply(tree));
  Object.assign(delivery, {
    applied: true,
    files: paths,
    branch: debugging.branch ?? workspace.start.branch,
  });
  // Checked even when no commit is made, since the result would otherwise advise the user to commit a secret.
  const secret = await run.step("secret", () => run.repo && secretToCommit(run, root, paths));
  if (secret) {
    delivery.stopped_by = "secret";
    delivery.not_committed = `${secret} Take it out before you commit the fix, which is in ${root}.`;
  }
  showProgress(debugging);
  if (!delivery.not_committed) {
    const message = fixCommitMessage(record, handoff, fix.reply.subject);
    const request = { tree, paths, message, notes: bugAndDecisionNotes(record, true) };
    const made = await run.step<Partial<Delivery>>("commit", () =>
      workspace.commit(request).then(
        (commit) => ({ commit }),
        (error: unknown) =>
          error instanceof CommitRefused ? { not_committed: error.message } : Promise.reject(error),
      ),
    );
    Object.assign(delivery, made, made.not_committed && { stopped_by: "git" });
    showProgress(debugging);
  }
  if (alone) return endAsBlocked(debugging, `The fix is in your files, and not committed. ${alone}`);
  const { commit } = delivery;
  const fault = commit && (await whyCommitFails(debugging, fix, commit));
  if (fault) {
    delivery.commit_fails = `Commit ${commit.slice(0, 8)} is not what was verified, since a hook or another commit changed the files. There, ${fault}`;
    return endAsBlocked(debugging, `${delivery.commit_fails} It was not pushed.`);
  }
  await publishFix(debugging, handoff, fix.reply.subject);
  const where = commit
    ? `Fixed, and committed as ${commit.slice(0, 8)}.`
    : "The fix is applied, and not committed.";
  const earlier = delivery.push?.state === "pushed" && debugging.checkout?.unpublished;
  const along = earlier ? ` The push also published ${earlierCommits(earlier)}.` : "";
  return { status: "fixed", summary: `${where} ${handoff.fix}${suiteCaveat(attempt)}${along}` };
}

function suiteCaveat({ suite, suite_verdict, is_uncompared }: Attempt): string {
  if (is_uncompared) return " The suite still fails, and could not be compared with how it did before.";
  return suite_verdict === "failed-before"
    ? ` The suite still fails, as it did before: ${testList(failingTests(suite))}.`
    : "";
}

const STOPPED: DebugEnding = {
  status: "stopped",
  summary: "You stopped the run. The fix was verified, and not applied; the run keeps it as fix.diff.",
};

/** The model's confidence counts only as far as the engine's own checks bear it out. */
function buildHandoff(record: DebugRecord, diagnosis: Diagnosis, { attempt, reply }: VerifiedFix): Handoff {
  const isSolid = attempt.suite_verdict === "passed" && record.reproduction?.verdict !== "flaky";
  const stated = hasMustFix(record) ? "low" : diagnosis.confidence;
  const beside = record.scope?.dirty_files.length
    ? " Your uncommitted changes were in place for these runs."
    : "";
  return {
    problem: shortSymptom(record),
    root_cause: diagnosis.root_cause,
    tests: testsText(attempt) + beside,
    fix: reply.fix,
    prevention: reply.prevention,
    confidence: stated === "high" && !isSolid ? "medium" : stated,
  };
}
