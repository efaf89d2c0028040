import type { Decision } from "@whytrail/history";
import { emptyFindings, type Findings, newBug, newDecision } from "../findings.ts";
import { cued } from "../quick-match.ts";
import { rejectedInTitle } from "./alternatives.ts";
import { cleanBody, isListedSubject } from "./body.ts";
import { causeInReason, statedCause } from "./cause.ts";
import { clauseKind } from "./clauses/classify.ts";
import { markIfModelDrafted, onlyDescribes } from "./draft-trailers.ts";
import { explanatoryProse } from "./explanation.ts";
import { readLabel } from "./labels.ts";
import { splitListedChanges } from "./listed-changes.ts";
import { readStatement } from "./prose.ts";
import { readRevert } from "./reverts.ts";
import { type LabelledSection, readLabelledSections } from "./sections.ts";
import { sectionsToFindings, withImpliedAlternatives } from "./sections-to-findings.ts";
import { type Statement, splitReason } from "./split-reason.ts";
import { isBugFix, readSubject } from "./subject.ts";
import { joinParagraphs, splitLines } from "./text.ts";

const DEEPEST_LIST = 4;
const AUTOSQUASH = /^(?:(?:fixup|squash|amend)! )+/;
// The words in these subjects are another commit's, or git's.
const GENERATED_SUBJECT = cued(
  "! |^merge ",
  /^(?:(?:fixup|squash|amend)! |Merge (?:branch|pull request|remote|tag) )/,
);
const OPENS_WITH_CHOICE = cued(
  "chose |picked |decided |opted |went with |选|决定",
  /^(?:(?:we|i) )?(?:chose|picked|decided|opted|went with) |^(?:我们)?(?:选择|选用|决定)/i,
);

/** What a commit message says of its decisions and bugs. Whatever it does not say stays empty. */
export function extractMessage(message: string): Findings {
  const lines = splitLines(message.trim());
  return markIfModelDrafted(message, readMessage(lines, onlyDescribes(lines), 0));
}

/** Reads a message, and each change that it lists as a message of its own. */
function readMessage(all: string[], describes: boolean, depth: number): Findings {
  // The body of an `amend!` commit is the message that replaces its target's.
  const [summary = "", ...lines] = all[0]?.startsWith("amend! ")
    ? splitLines(all.slice(1).join("\n").trim())
    : all;
  if (!summary || depth > DEEPEST_LIST) return emptyFindings();
  const { own, listed } = splitListedChanges(summary, lines);
  // Git's heading of a squash names nothing, so what was typed below it stands in.
  const [subject = "", ...body] = own[0] ? own : splitLines(cleanBody(own).trim());
  const findings = subject ? readChange(subject, body, describes) : emptyFindings();
  // An item often says the subject again in other words.
  const ownReasons = findings.decisions.map(reasonOf);
  for (const change of listed) {
    const { decisions, bugs, supersedes } = readMessage(change, describes, depth + 1);
    const added = decisions.filter((one) => !isAmong(ownReasons, reasonOf(one)));
    findings.decisions.push(...added.filter((one) => !isAmong(findings.decisions, one)));
    // A bare "fix: typo" among a branch's commits is no bug of the project's.
    const told = bugs.filter((bug) => bug.root_cause || bug.fix || bug.lesson);
    findings.bugs.push(...told.filter((bug) => !isAmong(findings.bugs, bug)));
    findings.supersedes.push(...supersedes);
  }
  return findings;
}

const reasonOf = (decision: Decision): Decision => ({ ...decision, title: "" });

const isAmong = <T>(found: T[], one: T): boolean =>
  found.some((other) => JSON.stringify(other) === JSON.stringify(one));

function readChange(summary: string, lines: string[], describes: boolean): Findings {
  const subject = readSubject(summary.includes("! ") ? summary.replace(AUTOSQUASH, "") : summary);
  const label = subject.type ? undefined : readLabel(summary);
  const isLabelled = label?.field === "decision" || label?.field === "bug";
  const revert = readRevert(summary);
  const isOwnSubject = !isLabelled && !revert && !GENERATED_SUBJECT.test(summary);
  const body = cleanBody(lines);
  const sections = readBody(isLabelled ? `${summary}\n\n${body}` : body);
  const findings = sectionsToFindings(sections, "message");
  const unlabelled = sections.filter(({ field }) => field === "prose").map(({ value }) => value);
  const prose = explanatoryProse(unlabelled.join("\n\n"), summary);
  const title = revert?.title ?? ((isLabelled ? label.value : subject.description) || summary);

  if (isOwnSubject && isBugFix(subject) && findings.bugs.length === 0)
    findings.bugs.push(newBug({ source: "message" }));
  const statement = revert ?? (isOwnSubject ? splitReason(title) : { title, reason: "" });
  const [bug] = findings.bugs;
  if (bug) {
    bug.symptom ||= title;
    // In a body that only describes, a sentence is the cause only if it says so.
    bug.root_cause ||=
      statedCause(isOwnSubject ? title : "", prose) ||
      causeInReason(statement.reason, describes ? "" : prose);
  }
  // "fix: crash because X" has told the bug's cause, and decided nothing. "fix: copy it, because X" has done both.
  const isCause = Boolean(
    bug?.root_cause && statement.reason.includes(bug.root_cause) && !namesRemedy(statement.title),
  );
  const decides =
    !isCause && (statement.reason !== "" || (isOwnSubject && rejectedInTitle(statement.title).length > 0));
  if (findings.decisions.length > 0 || !describes)
    addSubject(findings.decisions, isCause ? { title, reason: "" } : statement, decides, prose);
  findings.decisions = findings.decisions.map((decision, at) => {
    // What a reverted subject turned down is not turned down by its revert.
    const own = decision.title === revert?.title ? { ...decision, title: "" } : decision;
    return { ...withImpliedAlternatives(own, at === 0 ? prose : ""), title: decision.title };
  });
  return findings;
}

const namesRemedy = (title: string): boolean =>
  clauseKind(title) === "change" && !/^(?:fix(?:e[sd])? (?!.*\bby\b)|修复|修復)/i.test(title);

/** The subject is the title of whatever no `Decision:` label names. The prose explains the first decision. */
function addSubject(decisions: Decision[], statement: Statement, decides: boolean, prose: string): void {
  const needsOne = decisions.length === 0 ? decides || prose : statement.reason && decisions[0]?.title;
  if (needsOne) decisions.unshift(newDecision({ title: "", source: "message" }));
  const [first] = decisions;
  if (!first) return;
  first.rationale = joinParagraphs(statement.reason, first.rationale, prose);
  first.title ||= (!decides && openingChoice(prose)) || statement.title;
}

/** A body that opens with "Chose X because Y" names the decision better than the subject does. */
function openingChoice(prose: string): string {
  if (!OPENS_WITH_CHOICE.test(prose)) return "";
  const { title, reason } = readStatement(prose);
  return reason && title.length <= 100 && !/ (?:it|this|that|so)$/.test(title) ? title : "";
}

/** "* fix: typo" in a squashed pull request is a subject. It is a label only beside a bug or a cause. */
function readBody(body: string): LabelledSection[] {
  const lines = body.split("\n");
  if (!body) return [];
  if (!body.includes(":") && !body.includes("：")) return readLabelledSections(body);
  const hasBug = lines.some((line) => ["bug", "cause"].includes(readLabel(line)?.field ?? ""));
  if (hasBug) return readLabelledSections(body);
  return readLabelledSections(lines.filter((line) => !(isListedSubject(line) && readLabel(line))).join("\n"));
}
