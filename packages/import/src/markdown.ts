// Read by hand: micromark and markdown-it take quadratic time on crafted text, and anyone can write a pull request.
import { BULLET, FENCE, joinLines, splitLines } from "@whytrail/extract";

export interface MarkdownSection {
  level: number;
  title: string;
  /** Its own lines, up to the first heading under it. */
  lines: string[];
  children: MarkdownSection[];
}

/** Without HTML comments. One that is never closed hides the rest, as it does on a page. */
export function withoutComments(text: string): string {
  return text.replace(/`[^`\n]{0,200}`|<!--[\s\S]*?(?:-->|$)/g, (found) => (found[0] === "`" ? found : ""));
}

/** Links as their words, without images or emphasis. Code spans stay. */
export function stripMarkup(text: string): string {
  return text
    .replace(/!\[[^[\]\n]{0,300}\]\([^()\n]{0,1000}\)/g, "")
    .replace(/`[^`\n]{0,200}`|\[([^[\]\n]{0,300})\]\([^()\n]{0,1000}\)|\*\*/g, (found, words?: string) =>
      found[0] === "`" ? found : (words ?? "").replaceAll("**", ""),
    );
}

/** Lines as text, with single blank lines between paragraphs. */
export function joinTidily(lines: readonly string[]): string {
  const text = lines.map((line) => line.trimEnd()).join("\n");
  return text.replace(/\n{3,}/g, "\n\n").trim();
}

/** The document as a tree of headings, under a root of level 0. A `#` in a code fence is no heading. */
export function parseHeadings(text: string): MarkdownSection {
  const root: MarkdownSection = { level: 0, title: "", lines: [], children: [] };
  const open = [root];
  let inFence = false;
  for (const line of splitLines(text)) {
    const { lines } = open.at(-1) ?? root;
    if (FENCE.test(line)) inFence = !inFence;
    const heading = inFence ? undefined : (hashHeading(line) ?? underlinedHeading(line, lines));
    if (!heading) {
      lines.push(line);
      continue;
    }
    while ((open.at(-1) ?? root).level >= heading.level) open.pop();
    const section = { ...heading, lines: [], children: [] };
    open.at(-1)?.children.push(section);
    open.push(section);
  }
  return root;
}

type Heading = Pick<MarkdownSection, "level" | "title">;

function hashHeading(line: string): Heading | undefined {
  // "##Status" is a slip, but "#12 broke this" is a sentence.
  const marks = /^ {0,3}(#{1,6})(?:[ \t\u3000]|(?<=##)(?=\p{L})|(?=\p{Script=Han}))/u.exec(line);
  if (!marks?.[1]) return undefined;
  const title = line.slice(marks[0].length).trim();
  return { level: marks[1].length, title: stripMarkup(title.replace(/ #{1,6}$/, "")).trim() };
}

/** Takes the title back out of `before`. */
function underlinedHeading(line: string, before: string[]): Heading | undefined {
  const title = before.at(-1)?.trim();
  const isAlone =
    title && !before.at(-2)?.trim() && !BULLET.test(title) && !/[:：|]/.test(title.slice(0, 12));
  if (!/^(?:={3,}|-{3,})$/.test(line.trim()) || !title || !(isAlone || line.includes("="))) return undefined;
  before.pop();
  return { level: line.includes("=") ? 1 : 2, title: stripMarkup(title) };
}

/** A section's lines and those under it, each heading as a line that ends in a colon. */
export function allLines({ lines, children }: MarkdownSection): string[] {
  return [...lines, ...children.flatMap((child) => ["", `${child.title}:`, ...allLines(child)])];
}

export interface MarkdownBlock {
  isItem: boolean;
  text: string;
  /** The items nested under a list item. */
  nested: string[];
}

/** Paragraphs and top-level list items, each on one line. Code blocks and rules are left out. */
export function parseBlocks(lines: readonly string[]): MarkdownBlock[] {
  const found: { isItem: boolean; indent: number; parts: string[][] }[] = [];
  let inFence = false;
  let isClosed = true;
  for (const line of lines) {
    const isFence = FENCE.test(line);
    if (isFence) inFence = !inFence;
    if (inFence || isFence || /^[\s*_-]*$/.test(line)) {
      isClosed = true;
      continue;
    }
    const last = found.at(-1);
    const indent = line.replaceAll("\t", "    ").search(/\S/);
    const isInside = last?.isItem && indent > last.indent + 1;
    const text = line.replace(BULLET, "");
    if (text !== line && isInside) last.parts.push([text]);
    else if (text !== line || (isClosed && !isInside))
      found.push({ isItem: text !== line, indent, parts: [[text]] });
    else last?.parts.at(-1)?.push(line);
    isClosed = false;
  }
  return found.map(({ isItem, parts }) => {
    const [text = "", ...nested] = parts.map(joinLines);
    return { isItem, text, nested };
  });
}
