import { REJECTED_FORM, type RunDecision, readRejected } from "@whytrail/engine";
import type { DeliverableProblem } from "./catalog.ts";
import { LIST_MARK, readOutline } from "./outline.ts";
import { saysNone } from "./own-words.ts";
import { findSections, SECTIONS } from "./sections.ts";

/** A label such as "Reason:". It may follow a dash with no space, or a word processor's bullet. */
const LABEL =
  /^(?:[-–—•◦▪·]\s*)?[*_]{0,2}(decision|reason|rejected|trade[- ]?off|risk)s?(?: #?\d{1,3})?[*_]{0,2} ?[:：](?:[*_]{2})? */i;

const UNLABELLED =
  'This item would not be recorded. Start it with "Decision:", "Reason:", "Rejected:", "Tradeoff:" or "Risk:".';

interface Field {
  label: string;
  text: string;
  line: number;
}

/** The labelled lines under a plan's "Decisions", and what keeps any from being recorded whole. */
export function readDecisions(plan: string): { decisions: RunDecision[]; problems: DeliverableProblem[] } {
  const groups: Field[][] = [];
  const { fields, strays } = fieldsOf(plan);
  for (const field of fields) {
    if (field.label === "decision") groups.push([field]);
    else groups.at(-1)?.push(field);
  }
  const problems: DeliverableProblem[] = [];
  const decisions = groups.flatMap(([first, ...rest]) => {
    const all = (wanted: string): Field[] =>
      rest.filter(({ label, text }) => label === wanted && text && !isNone(text));
    const texts = (label: string): string[] => all(label).map(({ text }) => text);
    if (!first || isNone(first.text)) return [];
    const reason = texts("reason").join(" ");
    if (!first.text || !reason) {
      const text = 'A decision needs words after "Decision:", and a line with "Reason:" below it.';
      problems.push({ text, line: first.line });
      return [];
    }
    const rejected = all("rejected").flatMap(({ text, line }) => {
      const option = readRejected(text);
      if (!option) problems.push({ text: REJECTED_FORM, line });
      return option ?? [];
    });
    return { title: first.text, reason, rejected, tradeoffs: texts("tradeoff"), risks: texts("risk") };
  });
  // With none listed, a model reads the section as prose.
  if (decisions.length > 0) problems.push(...strays.map((line) => ({ text: UNLABELLED, line })));
  return { decisions, problems };
}

const isNone = (text: string): boolean => saysNone({ text, number: 0, isCode: false });

/** An indented line goes on with the field above it, and an item below a label is one more of that label. `strays` are the lines of other items. */
function fieldsOf(plan: string): { fields: Field[]; strays: number[] } {
  const lines = findSections(readOutline(plan), SECTIONS.decisions).flatMap(({ body }) => body);
  const fields: Field[] = [];
  const strays: number[] = [];
  let [depth, lastLine] = [0, 0];
  for (const { text: row, number: line, level } of lines.filter(({ isCode }) => !isCode)) {
    const text = row.replace(LIST_MARK, "").trim();
    const [mark, label] = LABEL.exec(text) ?? [];
    const last = fields.at(-1);
    const isBelow = row.search(/\S/) > depth;
    if (mark && label) {
      fields.push({ label: label.toLowerCase().replace(/[- ]/, ""), text: text.slice(mark.length), line });
      depth = row.search(/\S/);
    } else if (!last || level) continue;
    else if (!LIST_MARK.test(row) && (isBelow || line === lastLine + 1))
      last.text = `${last.text} ${text}`.trim();
    else if (isBelow && last.label !== "decision") fields.push({ label: last.label, text, line });
    else if (LIST_MARK.test(row)) strays.push(line);
    lastLine = line;
  }
  return { fields, strays };
}
