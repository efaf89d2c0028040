import {
  blockQuote,
  bullets,
  markdownLine,
  page,
  type Recorded,
  recordedSection,
  section,
} from "@whytrail/engine";
import { excerpt } from "@whytrail/system/wording";
import { verifiedAttempt } from "../record/lifecycle.ts";
import type { DebugRecord } from "../record/schema.ts";
import { reportHeadline } from "../report/symptom.ts";
import { chainText, decisionText, diagnosisSummary, diffBlock, handoffText, reviewText } from "./sections.ts";
import { hypothesisLine } from "./sentences.ts";

const present = (lines: (string | false | undefined)[]): string =>
  bullets(lines.flatMap((line) => line || []));

/** The result as Markdown. A model's words are quoted or kept to one line, so they cannot pass for a section. */
export function renderDebug(record: DebugRecord, recorded?: Recorded): string {
  const { issue, handoff, account, escalation, simplification } = record;
  const undone = record.attempts.filter(({ state }) => state !== "verified");
  return page(
    `# Debug: ${excerpt(markdownLine(issue?.title ?? reportHeadline(record.problem)), 200)}`,
    markdownLine(record.summary),
    issue ? markdownLine(`Issue: ${issue.id} (${issue.url})`) : "",
    recorded ? recordedSection(recorded) : "",
    section("Hand-off", handoff ? handoffText(handoff) : ""),
    section("Delivery", deliveryText(record)),
    diagnosisText(record),
    section("Decision", !recorded && handoff && record.diagnosis ? decisionText(record.diagnosis) : ""),
    section(
      "To decide",
      present([
        escalation?.reason,
        ...(escalation?.options ?? []).map(({ option, tradeoff }) => `Option: ${option} (${tradeoff})`),
        escalation?.recommendation && `Recommended: ${escalation.recommendation}`,
      ]),
    ),
    section("Hypotheses", bullets(record.hypotheses.map(hypothesisLine))),
    section("What that suggests", account ? blockQuote(account.suggests) : ""),
    section(
      "Attempts that were undone",
      bullets(undone.map(({ number, hypothesis, reason }) => `Attempt ${number} (${hypothesis}): ${reason}`)),
    ),
    section(
      "Simplification",
      simplification ? markdownLine(`${simplification.state}: ${simplification.reason}`) : "",
    ),
    section("Review", reviewText(record)),
    section("Diff", diffBlock(verifiedAttempt(record)?.diff ?? "")),
    section(
      "Phases",
      bullets(record.phases.map(({ phase, state, outcome }) => `${phase}, ${state}: ${outcome}`)),
    ),
    section(
      "Agents",
      present(record.turns.map(({ step, agent, note }) => note && `${agent} at ${step}: ${note}`)),
    ),
  ).trimEnd();
}

function diagnosisText(record: DebugRecord): string {
  const { diagnosis, handoff, status } = record;
  if (!diagnosis) return "";
  if (diagnosis.gate === "failed") return section("A chain that failed the gate", chainText(diagnosis));
  if (status === "unsolved") return "";
  const isFixable = !handoff && diagnosis.test_file !== undefined;
  return isFixable
    ? diagnosisSummary(record, diagnosis).trimEnd()
    : section("From trigger to symptom", chainText(diagnosis));
}

function deliveryText({ delivery }: DebugRecord): string {
  const { applied, files, branch, worktree, commit, not_committed, push } = delivery;
  return present([
    applied && `Changed: ${files.join(", ")}`,
    branch && `Branch: ${branch}`,
    worktree && `Worktree: ${worktree}`,
    commit && `Commit: ${commit}`,
    not_committed && `Not committed: ${not_committed}`,
    push && (push.state === "pushed" ? "Pushed." : `Not pushed. ${push.reason ?? ""}`),
    delivery.pull_request && `Pull request: ${delivery.pull_request}`,
    delivery.no_pull_request && `No pull request: ${delivery.no_pull_request}`,
  ]);
}
