import { type Label, type LabelField, readLabel, unescapeLabel } from "./labels.ts";
import { BULLET, FENCE, splitLines } from "./text.ts";

/** A label with its value, or a stretch of text under no label. */
export interface LabelledSection {
  field: LabelField | "prose";
  name: string;
  value: string;
}

interface OpenSection {
  label: Label | undefined;
  lines: string[];
}

const INDENTED = /^(?: {2}|\t)/;

/** Cuts text at its labels. A value runs to a blank line, and on past it while the text is indented or a list. */
export function readLabelledSections(text: string): LabelledSection[] {
  let draft: OpenSection = { label: undefined, lines: [] };
  const drafts = [draft];
  let inFence = false;
  for (const line of splitLines(text)) {
    const label: Label | undefined = inFence ? undefined : labelAt(line, draft);
    if (label || (!inFence && endsValue(line, draft))) {
      draft = { label, lines: [] };
      drafts.push(draft);
    }
    if (label) continue;
    // An indented fence is part of a value, and may never be closed.
    if (FENCE.test(line) && !(draft.label && INDENTED.test(line))) inFence = !inFence;
    if (line.trim() || draft.lines.length > 0 || draft.label?.value) draft.lines.push(line.trimEnd());
  }
  return drafts.map(closeSection).filter((section) => section.value);
}

function labelAt(line: string, { label: open, lines }: OpenSection): Label | undefined {
  const label = readLabel(line);
  if (!label || label.marked || open) return label;
  const previous = lines.at(-1);
  const isCode = /^(?: {4}|\t)/.test(line);
  // "…for one\nreason: it is slow" is a wrapped sentence.
  const isWrapped = /^[a-z]/.test(label.name) && previous && previous.length > 50 && /[a-z,]$/.test(previous);
  return isCode || isWrapped ? undefined : label;
}

function endsValue(line: string, { label, lines }: OpenSection): boolean {
  if (!label || !line.trim() || INDENTED.test(line) || (!label.value && lines.length === 0)) return false;
  if (label.isHeading && label.field !== "files" && label.field !== "supersedes")
    return /^#{1,6} /.test(line);
  if (BULLET.test(line)) return lines.at(-1) === "" && Boolean(label.value) && !/[:：]$/.test(label.value);
  if (label.field === "files" || label.field === "supersedes")
    return /\s/.test(line.trim()) || lines.at(-1) === "";
  return lines.at(-1) === "";
}

function closeSection({ label, lines }: OpenSection): LabelledSection {
  if (!label) return { field: "prose", name: "", value: lines.join("\n").trimEnd() };
  const rest = lines.map((line) => unescapeLabel(line.replace(INDENTED, "")));
  return { field: label.field, name: label.name, value: [label.value, ...rest].join("\n").trim() };
}
