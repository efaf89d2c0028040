import type { DebugMode } from "../input.ts";
import type { Attempt } from "../schema.ts";
import { type Ending, provenFix, rootCause } from "./ending.ts";
import { openResidual, reviewResiduals, secretResiduals, unpushedResidual } from "./residuals.ts";
import type { PipelineResult, ReturnToCallerResult } from "./schema.ts";

export function unattendedResult(
  mode: Exclude<DebugMode, "interactive">,
  ending: Ending,
): PipelineResult | ReturnToCallerResult {
  return mode === "pipeline" ? pipelineResult(ending) : returnToCallerResult(ending);
}

export function pipelineResult(ending: Ending): PipelineResult {
  const { record, unfinished } = ending;
  if (!provenFix(ending)) {
    const status = !unfinished && record?.status === "flaky-infra" ? "flaky-infra" : unfixedStatus(ending);
    return { status, ...common(ending), residuals: status === "flaky-infra" ? [] : [openResidual(ending)] };
  }
  const isPushed = record?.delivery.push?.state === "pushed";
  const residuals = [...(isPushed ? [] : [unpushedResidual(ending)]), ...reviewResiduals(ending)];
  return { status: isPushed ? "fixed-and-pushed" : "fixed-not-pushed", ...common(ending), residuals };
}

export function returnToCallerResult(ending: Ending): ReturnToCallerResult {
  const { record, unfinished, commitRefused } = ending;
  const obstacle = unfinished?.reason ?? commitRefused;
  const { scope, issue, delivery } = record ?? {};
  const fix = provenFix(ending);
  // A fix whose commit was refused or cut short is in the files, but the caller cannot go on from it.
  const isFixed = fix && (delivery?.commit || (!obstacle && record?.status === "fixed"));
  const isBlocked = !isFixed && (obstacle || record?.status === "blocked");
  return {
    status: isFixed ? "fixed" : isBlocked ? "blocked" : unfixedStatus(ending),
    ...common(ending),
    residuals: isFixed ? [...secretResiduals(ending), ...reviewResiduals(ending)] : [openResidual(ending)],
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
      verification_run: fix ? verification(fix) : null,
    },
    issue_of_record: issue ? { id: issue.id, url: issue.url } : null,
    blockers: isBlocked ? [...(record?.blockers ?? []), ...(obstacle ? [obstacle] : [])] : [],
  };
}

function common(ending: Ending): Omit<PipelineResult, "status" | "residuals"> {
  const { record, unfinished } = ending;
  const delivery = provenFix(ending) || record?.delivery.commit_fails ? record?.delivery : undefined;
  return {
    summary: unfinished?.reason ?? record?.summary ?? "",
    root_cause: rootCause(ending),
    changed_files: delivery?.files ?? [],
    head_sha: delivery?.commit ?? record?.scope?.head ?? null,
  };
}

function unfixedStatus(ending: Ending): "diagnosed-no-fix" | "needs-human" {
  const status = ending.unfinished ? undefined : ending.record?.status;
  const hasCause = (status === "diagnosed" || status === "unsolved") && rootCause(ending);
  return hasCause || status === "flaky-infra" ? "diagnosed-no-fix" : "needs-human";
}

function verification({ green, repro, suite, suite_verdict, old_failures }: Attempt): string {
  const isOld = suite_verdict === "failed-before" || old_failures;
  const failed = isOld ? "fails only in tests that failed before the run" : "failed";
  const lines = [green, repro, suite].flatMap((run) =>
    run ? `${run.command}: ${run.passed ? "passed" : failed}` : [],
  );
  return [...new Set(lines)].join("; ");
}
