import { type Bug, type Decision, type Source, splitRef } from "@whytrail/history";
import { emptyFindings, type Findings, newBug, newDecision } from "../findings.ts";
import { type Alternative, readAlternatives, rejectedInProse, rejectedInTitle } from "./alternatives.ts";
import { abandonedIn, triedIn } from "./given-up.ts";
import { readStatement } from "./prose.ts";
import type { LabelledSection } from "./sections.ts";
import { type Statement, splitAtConnective, splitReason } from "./split-reason.ts";
import { BULLET, isPlaceholderAnswer, joinParagraphs, listItems } from "./text.ts";

const BUG_KEYS = { bug: "symptom", cause: "root_cause", fix: "fix", lesson: "lesson" } as const;
const ENTRY_ID = /^[0-9a-f]{4,8}(?:-[0-9a-f]{0,12}){0,4}$|^[0-9a-f]{9,64}$/i;

/** Labelled values as decisions and bugs. A decision whose labels came with no `Decision:` has no title yet. */
export function sectionsToFindings(sections: readonly LabelledSection[], source: Source): Findings {
  const findings = emptyFindings();
  let inBug = false;
  // Whoever labels the reason means all of the `Decision:` as its title.
  const split = sections.some(({ field }) => field === "reason") ? splitAtConnective : splitReason;
  const decision = (): Decision =>
    findings.decisions.at(-1) ?? pushAndReturn(findings.decisions, newDecision({ title: "", source }));
  for (const { field, name, value } of sections) {
    if (field === "prose" || field === "files") continue;
    // "Risk: none" is a judgement, but "Rejected: none" names no option.
    if (field !== "decision" && field !== "risk" && isPlaceholderAnswer(value)) continue;
    if (field === "rejected" && !value.includes("\n") && isPlaceholderAnswer(value.split(" | ", 1)[0] ?? ""))
      continue;
    const bug = findings.bugs.at(-1);
    if (field === "reason" && inBug && bug && !bug.root_cause && !bug.fix && name === "原因") {
      // Under 问题, 原因 is its cause.
      bug.root_cause = value;
    } else if (field === "bug" || field === "cause" || field === "fix" || field === "lesson") {
      const isNew = !bug || (field === "bug" && bug.symptom);
      const target = isNew ? pushAndReturn(findings.bugs, newBug({ source })) : bug;
      target[BUG_KEYS[field]] = appendLine(target[BUG_KEYS[field]], value);
      inBug = true;
    } else if (field === "supersedes") {
      const words = value.split(/[\s,;，、`]+/).filter((word) => word && word !== "-");
      for (const word of words) if (isEntryId(word)) findings.supersedes.push(word.toLowerCase());
      if (!words.every(isEntryId)) decision().side_effects.push(`${name}: ${value}`);
    } else if (field === "decision") {
      for (const text of BULLET.test(value) ? listItems(value) : [value]) {
        const untitled = findings.decisions.at(-1)?.title === "";
        setTitleAndReason(
          untitled ? decision() : pushAndReturn(findings.decisions, newDecision({ title: "", source })),
          readStatement(text, split),
        );
      }
      inBug = false;
    } else {
      addToDecision(decision(), field, value);
    }
  }
  return findings;
}

/** The English words that are as long as git's short SHA, and could be one. */
const HEX_WORD = /^(?:acceded|defaced|effaced)$/i;

/** A whole id, or a start or an end of one that no English word could be. A SHA has that form too. It may name one decision. */
export function isEntryId(word: string): boolean {
  const { id } = splitRef(word);
  return ENTRY_ID.test(id) && id.length >= (/\d/.test(id) ? 6 : 7) && !HEX_WORD.test(id);
}

function pushAndReturn<T extends Decision | Bug>(list: T[], item: T): T {
  list.push(item);
  return item;
}

function appendLine(text: string | undefined, more: string): string {
  return text ? `${text}\n${more}` : more;
}

function addToDecision(decision: Decision, field: LabelledSection["field"], value: string): void {
  if (field === "reason") decision.rationale = appendLine(decision.rationale, value);
  else if (field === "risk") decision.risk = appendLine(decision.risk, value);
  else if (field === "rejected")
    for (const item of readAlternatives(value)) decision.rejected_alternatives.push(item);
  else if (field === "breaking") decision.side_effects.push(`Breaking change: ${value}`);
  else {
    const list = field === "tradeoff" ? "tradeoffs" : field === "assumption" ? "assumptions" : "side_effects";
    for (const item of listItems(value)) decision[list].push(item);
  }
}

/** Gives a decision its title, and its reason where the same text holds one. */
function setTitleAndReason(decision: Decision, { title, reason }: Statement): void {
  decision.title = title;
  decision.rationale = joinParagraphs(reason, decision.rationale);
}

/** Adds what the title and the given prose turn down to what the labels did. */
export function withImpliedAlternatives(decision: Decision, prose = ""): Decision {
  const key = ({ option }: Alternative): string => option.toLowerCase().replace(/[`"']/g, "");
  const all = [...decision.rejected_alternatives];
  const seen = new Set(all.map(key));
  const { title, rationale } = decision;
  const implied = [
    ...triedIn(`${title}\n\n${rationale}`),
    ...rejectedInTitle(title),
    ...rejectedInProse(prose),
  ];
  // With no reason, "drop X" is a bare fact.
  if (all.length + implied.length === 0 && rationale) implied.push(...abandonedIn(title, rationale));
  for (const alternative of implied) {
    if (!seen.has(key(alternative))) all.push(alternative);
    seen.add(key(alternative));
  }
  return { ...decision, rejected_alternatives: all };
}
