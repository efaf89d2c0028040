import { BULLET, cued, joinLines, splitLines } from "@whytrail/extract";

export interface Block {
  /** `pasted` is what the agent did not write as prose: code, a table, a block quote or a program's output. */
  kind: "paragraph" | "item" | "pasted";
  text: string;
}

/** The text under a heading or a bold label, up to the next one. */
export interface Section {
  /** Empty for the text before the first heading. */
  name: string;
  /** 1 to 6 for a heading, and more for a label. */
  level: number;
  parent?: Section;
  blocks: Block[];
}

export const LABEL_LEVEL = 7;
const FENCE = cued("```|~~~", /^\s*(?:[-*+] |\d+\. )?(`{3,}|~{3,})/);
const HEADING = /^ {0,3}(#{1,6}) (.*)/;
const LABEL = cued("**|__|【", /^(?:\*\*([^*]{1,120})\*\*|__([^_]{1,120})__|【([^】]{1,30})】)([:：]?)(.*)/);
/** Without bold marks, only labels that no program prints and no sentence starts with. */
const PLAIN_LABEL = cued(":|：", /^(Root [Cc]ause|Problem|Why|根因|根本原因)[:：](.*)/);
const PASTED =
  /^\s*(?:[>|$<{│├└┌─⎿]|\[?\d{4}[-/]\d\d[-/]\d\d[ T]\d|at \S+ \(|File "|Traceback |(?:--- )?FAIL\b|panic:|npm ERR|(?:\w*Error|error|fatal)[:[]|\S+:\d+:\d+: )/;
const RULE = cued("---|***|___", /^\s*(?:-{3,}|\*{3,}|_{3,})\s*$/);
/** A longer line is data. */
const LONGEST_LINE = 3000;

function readLabel(line: string): { name: string; rest: string } | undefined {
  const [, plain, said = ""] = PLAIN_LABEL.exec(line) ?? [];
  if (plain) return { name: plain, rest: said.trim() };
  const [, bold, underlined, bracketed, colon, after = ""] = LABEL.exec(line) ?? [];
  const name = (bold ?? underlined ?? bracketed)?.trim();
  if (!name) return undefined;
  const rest = after.trim();
  // Otherwise the bold words only begin a sentence.
  const isLabel = colon || bracketed || !rest || /[:：?？]$/.test(name);
  return isLabel ? { name: name.replace(/[:：]$/, ""), rest } : undefined;
}

/** Splits Markdown at its headings and bold labels. `opensSection` says which labels do so from inside a list. */
export function readSections(markdown: string, opensSection: (name: string) => boolean): Section[] {
  let section: Section = { name: "", level: 0, blocks: [] };
  const sections = [section];
  let fence = "";
  /** The indent of the list item that opened the section. The next item that is no deeper ends it. */
  let itemIndent = -1;
  let open: Block | undefined;
  const start = (name: string, level: number): void => {
    let parent = section;
    while (parent.parent && parent.level >= level) parent = parent.parent;
    section = { name, level, parent, blocks: [] };
    sections.push(section);
    itemIndent = -1;
    open = undefined;
  };
  const add = (kind: Block["kind"], text: string): void => {
    open = { kind, text };
    section.blocks.push(open);
  };
  for (const line of splitLines(markdown)) {
    const text = line.trim();
    const mark = FENCE.exec(line)?.[1];
    if (fence) {
      if (mark?.startsWith(fence) && text === mark) [fence, open] = ["", undefined];
      else if (open) open.text += `\n${line}`;
      continue;
    }
    if (mark) {
      fence = mark;
      add("pasted", "");
    } else if (!text) open = undefined;
    else if (line.length > LONGEST_LINE) add("pasted", "");
    else if (RULE.test(line)) start("", LABEL_LEVEL);
    else {
      const heading = HEADING.exec(line);
      const isItem = BULLET.test(line);
      const content = isItem ? line.replace(BULLET, "").trim() : text;
      const label = readLabel(content);
      const indent = line.length - line.trimStart().length;
      if (indent <= itemIndent && (isItem || !open)) start("", LABEL_LEVEL + 1);
      if (heading) start((heading[2] ?? "").replaceAll("**", "").trim(), heading[1]?.length ?? 1);
      else if (!isItem && !open && /^(?: {4}|\t)/.test(line)) add("pasted", text);
      else if (label && (!isItem || opensSection(label.name))) {
        start(label.name, isItem ? LABEL_LEVEL + 1 : LABEL_LEVEL);
        if (isItem) itemIndent = indent;
        if (label.rest) add(PASTED.test(label.rest) ? "pasted" : "paragraph", label.rest);
      } else if (PASTED.test(content)) add("pasted", content);
      else if (isItem) add("item", content);
      else if (open) open.text += `\n${text}`;
      else add("paragraph", text);
    }
  }
  for (const block of sections.flatMap(({ blocks }) => blocks)) {
    if (block.kind !== "pasted") block.text = joinLines(block.text.split("\n"));
  }
  return sections;
}

export function isWithin(section: Section, outer: Section): boolean {
  return section === outer || (section.parent !== undefined && isWithin(section.parent, outer));
}

export const wholeText = ({ name, blocks }: Section): string =>
  [name, ...blocks.map(({ text }) => text)].join("\n");
