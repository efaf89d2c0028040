import { blockQuote, bullets, fenced, markdownLine, page, section } from "@whytrail/engine";
import type { DebugRecord, Diagnosis, Handoff } from "../record/schema.ts";
import { evidenceText, reproductionText } from "./sentences.ts";

export function chainText({ chain }: Diagnosis): string {
  const links = chain.map(({ claim, evidence, problem }, at) =>
    markdownLine(
      `${at + 1}. ${claim} (${evidenceText(evidence)})${problem ? ` **Not found:** ${problem}` : ""}`,
    ),
  );
  return links.join("\n");
}

export function decisionText({ decision }: Diagnosis): string {
  if (!decision) return "";
  return bullets([
    `Chosen: ${decision.title}`,
    `Because: ${decision.reason}`,
    ...decision.rejected.map(({ option, why }) => `Rejected: ${option} (${why})`),
    ...decision.tradeoffs.map((tradeoff) => `Tradeoff: ${tradeoff}`),
    ...decision.risks.map((risk) => `Open risk: ${risk}`),
  ]);
}

/** What a person reads before they choose to have it fixed. */
export function diagnosisSummary(record: DebugRecord, diagnosis: Diagnosis): string {
  return page(
    section("Root cause", blockQuote(diagnosis.root_cause)),
    section("From trigger to symptom", chainText(diagnosis)),
    section("Reproduction", markdownLine(reproductionText(record.reproduction))),
    section(
      "Proposed fix",
      bullets([
        diagnosis.plan,
        `Files: ${diagnosis.files.join(", ") || "none named"}`,
        `Regression test in: ${diagnosis.test_file ?? "none named"}`,
        `Confidence: ${diagnosis.confidence}`,
      ]),
    ),
    section("Decision", decisionText(diagnosis)),
    section("More than restoring what was intended", bullets(record.divergence)),
  );
}

export const handoffText = (handoff: Handoff): string =>
  bullets([
    `**Problem:** ${handoff.problem}`,
    `**Root cause:** ${handoff.root_cause}`,
    `**Tests:** ${handoff.tests}`,
    `**Fix:** ${handoff.fix}`,
    `**Prevention:** ${handoff.prevention}`,
    `**Confidence:** ${handoff.confidence}`,
  ]);

export function reviewText({ review }: DebugRecord): string {
  if (!review) return "";
  const findings = bullets(review.findings.map(({ severity, text }) => `${severity}: ${text}`));
  if (!review.problem) return findings || "No findings.";
  if (!findings) return markdownLine(`No review took place. ${review.problem}`);
  return `${markdownLine(`The changed fix was not reviewed, so these may still hold. ${review.problem}`)}\n\n${findings}`;
}

export const diffBlock = (diff: string): string => diff && fenced(diff).replace(/^`+/, "$&diff");
