import {
  type Findings,
  joinParagraphs,
  newDecision,
  readLabelledSections,
  readStatement,
  sectionsToFindings,
  withImpliedAlternatives,
} from "@whytrail/extract";
import { type Bug, type Decision, jsonByteLength, MAX_ENTRY_BYTES } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { Note, NoteInput, NoteSource } from "../types.ts";
import type { NoteBlock } from "./blocks.ts";
import { composeNote } from "./compose.ts";
import { parseFileList } from "./file-list.ts";
import { readTestResults } from "./test-results.ts";

/** The whole note is redacted before it is parsed: a secret may span lines. */
export function readNote(
  { id, time, text: unredacted, source }: Pick<NoteBlock, "id" | "time" | "text" | "source">,
  branch: string,
  redactor: Redactor,
  root = "",
): Note {
  const text = redactor.text(unredacted);
  return { id, branch, time, text, ...readText(text, root, source), ...(source && { source }) };
}

/** What a note would add to an entry, without storing it. */
export function noteFindings(input: NoteInput, redactor: Redactor): Findings {
  return readText(composeNote(input, redactor), "", input.source).findings;
}

function readText(text: string, root: string, source?: NoteSource): Pick<Note, "files" | "findings"> {
  const { tests, rest } = source === "run" ? readTestResults(text) : { tests: [], rest: text };
  const sections = readLabelledSections(rest);
  const findings = { ...sectionsToFindings(sections, "note"), tests };
  const listed: string[] = [];
  const loose: string[] = [];
  for (const { field, name, value } of sections) {
    if (field === "prose") loose.push(value);
    if (field !== "files") continue;
    const { paths, saysMore } = parseFileList(value, root);
    for (const path of paths) listed.push(path);
    if (saysMore) loose.push(`${name}: ${value}`);
  }
  if (
    loose.length + findings.decisions.length + findings.bugs.length + tests.length === 0 &&
    listed.length > 0
  ) {
    loose.push(`Files: ${listed.join(", ")}`);
  }
  const prose = loose.filter((part) => !/^[-*_]{3,}$/.test(part)).join("\n\n");
  const [bug] = findings.bugs;
  if (bug && !bug.symptom && findings.decisions.length === 0) bug.symptom = prose;
  else if (prose) addProse(findings.decisions, prose);
  const [first] = findings.decisions;
  if (first && !first.title)
    first.title = readStatement(bug?.fix || bug?.symptom || fallbackTitle(first)).title;
  findings.decisions = findings.decisions.map((decision, at) =>
    withImpliedAlternatives(decision, at === 0 ? prose : ""),
  );
  const [only, another] = findings.decisions;
  if (only && !another && findings.supersedes.length > 0) only.supersedes = findings.supersedes;
  const files = [...new Set(listed)];
  if (files.length > 0) assignFiles([...findings.decisions, ...findings.bugs], files);
  if (source) for (const item of [...findings.decisions, ...findings.bugs]) item.source = source;
  return { files, findings };
}

/**
 * Each item names all the note's files, until those copies alone overflow an entry. No commit takes such a note, and
 * further copies could make gigabytes of JSON.
 */
function assignFiles(items: (Decision | Bug)[], files: string[]): void {
  const copies = Math.floor(MAX_ENTRY_BYTES / jsonByteLength(files)) + 1;
  for (const item of items.slice(0, copies)) item.files = files;
}

/** Free text is a decision of its own, unless a label names one: then it is more of that one's reason. */
function addProse(decisions: Decision[], prose: string): void {
  const first = decisions[0] ?? newDecision({ title: "", source: "note" });
  decisions[0] = first;
  const { title, reason } = first.title ? { title: first.title, reason: prose } : titleAndReason(prose);
  first.rationale = first.title
    ? joinParagraphs(first.rationale, reason)
    : joinParagraphs(reason, first.rationale);
  first.title = title;
}

/**
 * Splits free text into a title and a reason. A sentence that was cut at "because" or "so that" stays whole as the
 * reason, since its second half alone reads wrongly.
 */
function titleAndReason(prose: string): { title: string; reason: string } {
  const { title, reason } = readStatement(prose);
  const words = (text: string): string => text.replace(/[\s#*+•.,;:。，；：-]+/g, "");
  return { title, reason: words(title + reason) === words(prose) ? reason : prose.trim() };
}

function fallbackTitle({ rationale, rejected_alternatives: [rejected], risk, ...lists }: Decision): string {
  if (rejected) return `Rejected: ${rejected.option}`;
  return rationale || risk || (lists.assumptions[0] ?? lists.tradeoffs[0] ?? lists.side_effects[0] ?? "");
}
