import type { DebugMode } from "../input.ts";
import type { Attempt } from "../record/schema.ts";
import { type DebugOutcome, provenFix, rootCause } from "./outcome.ts";
import { openResidual, reviewResiduals, secretResiduals, unpushedResidual } from "./residuals.ts";
import type { PipelineResult, ReturnToCallerResult } from "./schema.ts";

export function unattendedResult(
  mode: Exclude<DebugMode, "interactive">,
  outcome: DebugOutcome,
): PipelineResult | ReturnToCallerResult {
  return mode === "pipeline" ? pipelineResult(outcome) : returnToCallerResult(outcome);
}

export function pipelineResult(outcome: DebugOutcome): PipelineResult {
  const { record, unfinished } = outcome;
  if (!provenFix(outcome)) {
    const status = !unfinished && record?.status === "flaky-infra" ? "flaky-infra" : unfixedStatus(outcome);
    return {
      status,
      ...commonFields(outcome),
      residuals: status === "flaky-infra" ? [] : [openResidual(outcome)],
    };
  }
  const isPushed = record?.delivery.push?.state === "pushed";
  const residuals = [...(isPushed ? [] : [unpushedResidual(outcome)]), ...reviewResiduals(outcome)];
  return { status: isPushed ? "fixed-and-pushed" : "fixed-not-pushed", ...commonFields(outcome), residuals };
}

export function returnToCallerResult(outcome: DebugOutcome): ReturnToCallerResult {
  const { record, unfinished, commitRefused } = outcome;
  const obstacle = unfinished?.reason ?? commitRefused;
  const { scope, issue, delivery } = record ?? {};
  const fix = provenFix(outcome);
  // A fix whose commit was refused or cut short is in the files, but the caller cannot go on from it.
  const isFixed = fix && (delivery?.commit || (!obstacle && record?.status === "fixed"));
  const isBlocked = !isFixed && (obstacle || record?.status === "blocked");
  return {
    status: isFixed ? "fixed" : isBlocked ? "blocked" : unfixedStatus(outcome),
    ...commonFields(outcome),
    residuals: isFixed ? [...secretResiduals(outcome), ...reviewResiduals(outcome)] : [openResidual(outcome)],
    // The branch is made only when a fix is applied.
    branch: ((fix || delivery?.commit) && delivery?.branch) || (scope?.branch ?? null),
    pre_fix_scope: {
      head: scope?.head ?? null,
      dirty_files: scope?.dirty_files ?? [],
      commits_beyond_base: scope?.commits_beyond_base ?? 0,
      started_on_default_branch: scope?.started_on_default_branch ?? false,
    },
    behavior_change: Boolean(fix),
    verification_evidence: {
      regression_test: fix ? [fix.test_file, fix.test_name].filter(Boolean).join(": ") : null,
      red_before_fix: Boolean(fix),
      verification_run: fix ? verificationText(fix) : null,
    },
    issue_of_record: issue ? { id: issue.id, url: issue.url } : null,
    blockers: isBlocked ? [...(record?.blockers ?? []), ...(obstacle ? [obstacle] : [])] : [],
  };
}

function commonFields(outcome: DebugOutcome): Omit<PipelineResult, "status" | "residuals"> {
  const { record, unfinished } = outcome;
  const delivery = provenFix(outcome) || record?.delivery.commit_fails ? record?.delivery : undefined;
  return {
    summary: unfinished?.reason ?? record?.summary ?? "",
    root_cause: rootCause(outcome),
    changed_files: delivery?.files ?? [],
    head_sha: delivery?.commit ?? record?.scope?.head ?? null,
  };
}

function unfixedStatus(outcome: DebugOutcome): "diagnosed-no-fix" | "needs-human" {
  const status = outcome.unfinished ? undefined : outcome.record?.status;
  const hasCause = (status === "diagnosed" || status === "unsolved") && rootCause(outcome);
  return hasCause || status === "flaky-infra" ? "diagnosed-no-fix" : "needs-human";
}

function verificationText({ green, repro, suite, suite_verdict, old_failures }: Attempt): string {
  const isOld = suite_verdict === "failed-before" || old_failures;
  const failed = isOld ? "fails only in tests that failed before the run" : "failed";
  const lines = [green, repro, suite].flatMap((run) =>
    run ? `${run.command}: ${run.passed ? "passed" : failed}` : [],
  );
  return [...new Set(lines)].join("; ");
}
