import type { Decision } from "@whytrail/history";
import { type Findings, newBug, newDecision, noFindings } from "../findings.ts";
import { rejectedInTitle } from "./alternatives.ts";
import { assemble, withContrasts } from "./assemble.ts";
import { cleanBody, isListedSubject, isSquashSubject } from "./body.ts";
import { statedCause } from "./cause.ts";
import { onlyDescribes, withDrafter } from "./drafted.ts";
import { explanation } from "./explanation.ts";
import { readLabel } from "./labels.ts";
import { readStatement, type Statement, splitReason } from "./prose.ts";
import { readSections, type Section } from "./sections.ts";
import { isBugFix, readSubject } from "./subject.ts";
import { joinParagraphs, splitLines } from "./text.ts";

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
  const label = subject.type ? undefined : readLabel(summary);
  const isLabelled = label?.field === "decision" || label?.field === "bug";
  const speaks = !isLabelled && !BORROWED.test(summary);
  const body = cleanBody(lines, isSquashSubject(summary));
  const sections = readBody(isLabelled ? `${summary}\n\n${body}` : body);
  const findings = assemble(sections, "message");
  const loose = sections.filter(({ field }) => field === "prose").map(({ value }) => value);
  const prose = explanation(loose.join("\n\n"), summary);
  const title = (isLabelled ? label.value : subject.description) || summary;

  if (speaks && isBugFix(subject) && findings.bugs.length === 0)
    findings.bugs.push(newBug({ source: "message" }));
  const [bug] = findings.bugs;
  if (bug) {
    bug.symptom ||= title;
    bug.root_cause ||= statedCause(speaks ? title : "", prose);
  }
  const said = speaks ? splitReason(title) : { title, reason: "" };
  // "fix: crash because X" has told the bug's cause, and decided nothing.
  const isCause = Boolean(bug?.root_cause && said.reason.includes(bug.root_cause));
  const decides = speaks && !isCause && (said.reason !== "" || rejectedInTitle(said.title).length > 0);
  if (findings.decisions.length > 0 || !onlyDescribes(lines))
    addSubject(findings.decisions, isCause ? { title, reason: "" } : said, decides, prose);
  findings.decisions = findings.decisions.map((decision, at) =>
    withContrasts(decision, at === 0 ? prose : ""),
  );
  return withDrafter(message, findings);
}

/** The subject is the title of whatever no `Decision:` label names. The prose explains the first decision. */
function addSubject(decisions: Decision[], said: Statement, decides: boolean, prose: string): void {
  const needsOne = decisions.length === 0 ? decides || prose : said.reason && decisions[0]?.title;
  if (needsOne) decisions.unshift(newDecision({ title: "", source: "message" }));
  const [first] = decisions;
  if (!first) return;
  first.rationale = joinParagraphs(said.reason, first.rationale, prose);
  first.title ||= (!decides && choiceIn(prose)) || said.title;
}

/** A body that opens with "Chose X because Y" names the decision better than the subject does. */
function choiceIn(prose: string): string {
  if (!/^(?:(?:we|i) )?(?:chose|picked|decided|opted|went with) |^(?:我们)?(?:选择|选用|决定)/i.test(prose))
    return "";
  const { title, reason } = readStatement(prose);
  return reason && title.length <= 100 && !/ (?:it|this|that|so)$/.test(title) ? title : "";
}

/** "* fix: typo" in a squashed pull request is a subject. It is a label only beside a bug or a cause. */
function readBody(body: string): Section[] {
  const lines = body.split("\n");
  const hasBug = lines.some((line) => ["bug", "cause"].includes(readLabel(line)?.field ?? ""));
  if (hasBug) return readSections(body);
  return readSections(lines.filter((line) => !(isListedSubject(line) && readLabel(line))).join("\n"));
}
