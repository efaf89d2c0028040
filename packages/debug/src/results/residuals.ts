import type { DebugRecord } from "../record/schema.ts";
import { type DebugOutcome, rootCause } from "./outcome.ts";
import type { Residual } from "./schema.ts";

const QUOTE_LENGTH = 2000;

type Decision = Pick<Residual["decision_context"], "decision_reason" | "options" | "recommendation">;

/** What is left to a person when no fix was handed over. */
export function openResidual(outcome: DebugOutcome): Residual {
  const { record, unfinished } = outcome;
  if (unfinished || !record) {
    const { reason = "The run left no record.", resume } = unfinished ?? {};
    const options = [
      ...(resume
        ? [{ option: `Go on with: ${resume}`, tradeoff: "No finished step is paid for again." }]
        : []),
      { option: "Start a new run", tradeoff: "Every step is done again." },
    ];
    return residual(outcome, {
      decision_reason: reason,
      options,
      recommendation: options[0]?.option ?? null,
    });
  }
  const { escalation, blockers, account, diagnosis, summary } = record;
  if (outcome.commitRefused) return residual(outcome, publishingDecision(outcome, outcome.commitRefused));
  const advice = escalation ?? (rootCause(outcome) ? diagnosis : undefined);
  return residual(outcome, {
    decision_reason: escalation?.reason || blockers.join(" ") || summary,
    options: advice?.options ?? [],
    recommendation: escalation?.recommendation || account?.suggests || advice?.recommendation || null,
  });
}

/** Says first whether a push was never asked for, or failed. */
export function unpushedResidual(outcome: DebugOutcome): Residual {
  const { push, commit, not_committed = outcome.record?.summary } = outcome.record?.delivery ?? {};
  const why =
    push?.state === "failed"
      ? `The push failed. ${push.reason ?? ""}`
      : (outcome.unfinished?.reason ??
        (commit
          ? "The fix was not pushed, because --push was not given."
          : `The fix was neither committed nor pushed. ${not_committed}`));
  return residual(outcome, publishingDecision(outcome, why.trim()));
}

/** A fix that was applied with `--no-commit` is left to the caller, who must hear of a secret in it. */
export function secretResiduals(outcome: DebugOutcome): Residual[] {
  const { stopped_by, not_committed = "" } = outcome.record?.delivery ?? {};
  return stopped_by === "secret" ? [residual(outcome, publishingDecision(outcome, not_committed))] : [];
}

function publishingDecision({ record }: DebugOutcome, decision_reason: string): Decision {
  const { commit, stopped_by } = record?.delivery ?? {};
  const holder = commit ? "the commits that are not pushed" : "the changed files";
  const option = {
    secret: `Take the secret out of ${holder}. Commit and push nothing until then`,
    git: "Mend what git or its hooks refused, then commit the changed files",
    nothing: commit
      ? `Review commit ${commit}, then push it`
      : "Review the changed files, then commit and push them",
  }[stopped_by ?? "nothing"];
  const options = [{ option, tradeoff: "Until then the remote still has the bug." }];
  return { decision_reason, options, recommendation: option };
}

/** A must-fix from the review of a fix that was applied. */
export function reviewResiduals(outcome: DebugOutcome): Residual[] {
  const findings = outcome.record?.review?.findings.filter(({ severity }) => severity === "must-fix") ?? [];
  return findings.map(({ text }) =>
    residual(outcome, {
      decision_reason: `The review of the fix found: ${text}`,
      options: [],
      recommendation: null,
    }),
  );
}

function residual(outcome: DebugOutcome, decision: Decision): Residual {
  const { record } = outcome;
  const checks = record?.escalation?.checks.length
    ? record.escalation.checks
    : [record?.reproduction?.command ?? []].flat();
  const threads = record?.issue ? [record.issue] : [];
  return {
    type: "needs-human",
    sources: [
      ...checks.map((id) => ({ id, kind: "check" as const })),
      ...threads.map(({ id }) => ({ id, kind: "thread" as const })),
    ],
    decision_context: {
      quoted_feedback: [...(record?.problem ?? "")].slice(-QUOTE_LENGTH).join(""),
      investigation: record ? investigationText(record, rootCause(outcome)) : "",
      ...decision,
    },
    thread_urls: threads.map(({ url }) => url),
  };
}

function investigationText(
  { reproduction, hypotheses, attempts }: DebugRecord,
  cause: string | null,
): string {
  return [
    reproduction?.command && `${reproduction.command}: ${reproduction.verdict}.`,
    ...hypotheses.map(({ id, state, claim, reason = "" }) => `${id} (${state}): ${claim} ${reason}`.trim()),
    cause && `Root cause: ${cause}`,
    ...attempts.map(({ number, state, reason = "" }) => `Attempt ${number} (${state}). ${reason}`.trim()),
  ]
    .filter(Boolean)
    .join("\n");
}
