import { isPlaceholderAnswer, readAlternatives } from "@whytrail/extract";
import { allLines, type MarkdownSection, parseBlocks, stripMarkup } from "../markdown.ts";
import { classifyHeading } from "./headings.ts";

export interface Option {
  name: string;
  /** The "B" of "Option B", or its place in a numbered list. */
  label: string;
  isMarkedChosen: boolean;
  good: string[];
  bad: string[];
  /** What is said of it that is marked as neither. */
  notes: string[];
}

const LABEL =
  /^(?:(?:option|alternative)\s+|方案\s*|选项\s*)([a-z]|\d{1,2}|[一二三四五六七八九])(?![a-z\d])[\s:：.、)）–—-]*|^([a-z]|\d{1,2})(?:[)）：]|[.:] )\s*/i;
const CHOSEN = /\s?[(（[](?:chosen|selected|accepted|已?(?:采纳|采用|选定|选择|选中|批准))[)）\]]/i;
const GOOD = /^(?:good(?:, because|[,:])|pros?:|(?:优点|好处|优势|好)(?:[:：]|[，,] ?因为)|✅|👍)\s*/i;
const BAD =
  /^(?:bad(?:, because|[,:])|cons?:|(?:缺点|坏处|劣势|不好|坏|差)(?:[:：]|[，,] ?因为)|❌|⚠️?|👎)\s*/i;

export type Arguments = Pick<Option, "good" | "bad" | "notes">;

/** Sorts what is said into for, against and neither: by "Good, because", or by a "Cons:" line above it. */
export function readArguments(lines: readonly string[]): Arguments {
  const found: Arguments = { good: [], bad: [], notes: [] };
  let under = found.notes;
  for (const { isItem, text, nested } of parseBlocks(lines.map(stripMarkup))) {
    const heading = /[:：]$/.test(text) ? classifyHeading(text) : undefined;
    if (!isItem) under = found.notes;
    const isGood = heading === "consequences" || GOOD.test(text);
    const list = heading === "drawbacks" || BAD.test(text) ? found.bad : isGood ? found.good : under;
    if (heading && !isItem) under = list;
    const said = heading ? nested : [[text, ...nested].join(" ")];
    for (const item of said)
      list.push(
        item
          .replace(GOOD, "")
          .replace(BAD, "")
          .replace(/^neutral, because /i, ""),
      );
  }
  const isSaid = (text: string): boolean =>
    /\p{L}/u.test(text) && !/^.{0,40}[:：]$/.test(text) && !isPlaceholderAnswer(text);
  return {
    good: found.good.filter(isSaid),
    bad: found.bad.filter(isSaid),
    notes: found.notes.filter(isSaid),
  };
}

/** The options of a section: its subheadings, else its table's rows, else its list's items. */
export function listOptions(section: MarkdownSection): Option[] {
  const headed = section.children.filter((child) => !classifyHeading(child.title));
  if (headed.length > 0) return headed.map((child) => newOption(child.title, readArguments(allLines(child))));
  const rows = section.lines.filter((line) => line.trimStart().startsWith("|")).slice(2);
  if (rows.length > 0) {
    return rows.map((row) => {
      const [name = "", ...notes] = stripMarkup(row)
        .split("|")
        .map((cell) => cell.trim())
        .filter(Boolean);
      return newOption(name, { good: [], bad: [], notes });
    });
  }
  const items = parseBlocks(section.lines.map(stripMarkup)).filter(({ isItem }) => isItem);
  return items.map(({ text, nested }, at) => {
    const { label, name, isMarkedChosen } = newOption(text, readArguments([]));
    const [only, ...others] = /[:：|—]| [-–] | because /.test(name) ? readAlternatives(name) : [];
    const said = only && others.length === 0 ? only : { option: name, reason: "" };
    const found = readArguments([said.reason, ...nested].map((line) => `- ${line}`));
    return { ...found, name: said.option, label: label || String(at + 1), isMarkedChosen };
  });
}

function newOption(title: string, found: Arguments): Option {
  const text = title.replace(CHOSEN, "").trim();
  const [prefix = "", ...labels] = LABEL.exec(text) ?? [];
  const label = labels.find(Boolean)?.toLowerCase() ?? "";
  return { ...found, name: text.slice(prefix.length) || text, label, isMarkedChosen: CHOSEN.test(title) };
}

export const withoutLabel = (name: string): string => name.replace(LABEL, "") || name;
