import { type Findings, newBug, newDecision, noFindings } from "../findings.ts";
import { rejectedInTitle } from "./alternatives.ts";
import { assemble, withContrasts } from "./assemble.ts";
import { cleanBody, explanation, isListedSubject, isSquashSubject } from "./body.ts";
import { readLabel } from "./labels.ts";
import { splitReason, statedCause } from "./prose.ts";
import { readSections, type Section } from "./sections.ts";
import { isBugFix, readSubject } from "./subject.ts";
import { joinParagraphs, splitLines } from "./text.ts";

export { commitType } from "./subject.ts";

const AUTOSQUASH = /^(?:(?:fixup|squash|amend)! )+/;
// The words in these subjects are another commit's, or git's.
const BORROWED =
  /^(?:(?:fixup|squash|amend)! |Revert "|Reapply "|revert[:(]|Merge (?:branch|pull request|remote|tag) )/;

/** What a commit message says of its decisions and bugs. Whatever it does not say stays empty. */
export function extractMessage(message: string): Findings {
  const all = splitLines(message.trim());
  // The body of an `amend!` commit is the message that replaces its target's.
  const [summary = "", ...lines] = all[0]?.startsWith("amend! ")
    ? splitLines(all.slice(1).join("\n").trim())
    : all;
  if (!summary) return noFindings();
  const subject = readSubject(summary.replace(AUTOSQUASH, ""));
  const isOwn = !BORROWED.test(summary);
  const label = isOwn && !subject.type ? readLabel(summary) : undefined;
  const isLabelled = label?.field === "decision" || label?.field === "bug";
  const body = cleanBody(lines, isSquashSubject(summary));
  const sections = readBody(isLabelled ? `${summary}\n\n${body}` : body);
  const findings = assemble(sections, "message");
  const prose = explanation(
    joinParagraphs(...sections.map(({ field, value }) => (field === "prose" ? value : ""))),
  );
  const said =
    isOwn && !isLabelled ? splitReason(subject.description) : { title: subject.description, reason: "" };
  const isFix = isOwn && isBugFix(subject);

  if (isFix && findings.bugs.length === 0) findings.bugs.push(newBug({ source: "message" }));
  const [bug] = findings.bugs;
  if (bug) {
    bug.symptom ||= said.title;
    bug.root_cause ||= statedCause(joinParagraphs(isOwn ? subject.description : "", prose));
  }

  const contrasts = isOwn && !isLabelled && rejectedInTitle(said.title).length > 0;
  const reason = bug?.root_cause && said.reason.includes(bug.root_cause) ? "" : said.reason;
  const isUntold = Boolean(reason || contrasts) && findings.decisions[0]?.title !== "";
  if (isUntold || (prose && findings.decisions.length === 0)) {
    findings.decisions.unshift(newDecision({ title: "", source: "message" }));
  }
  const [first] = findings.decisions;
  if (first && !first.title) {
    first.title = said.title || summary;
    first.rationale = joinParagraphs(reason, first.rationale, prose);
  } else if (first) {
    first.rationale = joinParagraphs(first.rationale, prose);
  }
  findings.decisions = findings.decisions.map((decision, at) =>
    withContrasts(decision, at === 0 ? prose : ""),
  );
  return findings;
}

/** "* fix: typo" in a squashed pull request is a subject. It is a label only beside a bug or a cause. */
function readBody(body: string): Section[] {
  const lines = body.split("\n");
  const hasBug = lines.some((line) => ["bug", "cause"].includes(readLabel(line)?.field ?? ""));
  if (hasBug) return readSections(body);
  return readSections(lines.filter((line) => !(isListedSubject(line) && readLabel(line))).join("\n"));
}
