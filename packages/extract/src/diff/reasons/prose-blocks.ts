import { joinLines } from "../../message/text.ts";
import { cued } from "../../quick-match.ts";
import { MAX_PASSAGE_CHARS } from "./passage.ts";

/** A paragraph or a list item of Markdown, reStructuredText, AsciiDoc or plain text. */
export interface ProseBlock {
  /** Where it starts among the given lines, from 0. */
  at: number;
  indent: number;
  isItem: boolean;
  text: string;
}

const BULLET = /^(?:[-*+•]|\d{1,3}[.)])\s+/;
const FENCE = cued("^```|^~~~", /^(?:```|~~~)[^`~]*$/);
const UNDERLINE = /^[-=~^#*+_]{3,}$/;
/** Headings, tables, tags, directives, link targets, prompts and lines of code. */
const NOT_PROSE =
  /^(?:#|=+ |\||<|\.\. |:::|:[\w ]+:(?: |$)|\[[^\]]*\]: |>>>|\$ |\/[/*]|[})\]])|[{};]$|^[\w.]+ = /;
const OPENS_CODE = /^\.\. (?:code|sourcecode|literalinclude|doctest|toctree)|^(?!\.\. ).*::$/;

/** The prose among some added lines, without headings, front matter, code and the targets of links. */
export function proseBlocks(lines: readonly string[], startsFile: boolean): ProseBlock[] {
  const blocks: (Omit<ProseBlock, "text"> & { lines: string[] })[] = [];
  let open: (typeof blocks)[number] | undefined;
  let inFence = false;
  let codeIndent = Infinity;
  const bodyStart = startsFile && lines[0]?.trim() === "---" ? endOfFrontMatter(lines) : 0;
  for (let at = bodyStart; at < lines.length; at++) {
    const written = lines[at] as string;
    const line = written.length > MAX_PASSAGE_CHARS ? "" : withoutQuoteMark(written.trim());
    const indent = written.length - written.trimStart().length;
    if (line && indent <= codeIndent) codeIndent = Infinity;
    const isFence = FENCE.test(line);
    if (isFence) inFence = !inFence;
    const isCode = isFence || inFence || indent > codeIndent;
    const isHeading = UNDERLINE.test(line) || UNDERLINE.test(lines[at + 1]?.trim() ?? "");
    if (!line || isCode || isHeading || NOT_PROSE.test(line)) open = undefined;
    else {
      const isItem = BULLET.test(line);
      if (!open || isItem) {
        open = { at, indent, isItem, lines: [] };
        blocks.push(open);
      }
      open.lines.push(line.replace(BULLET, ""));
    }
    if (!isCode && line.includes("::") && OPENS_CODE.test(line))
      codeIndent = open?.isItem ? open.indent + 4 : indent;
  }
  return blocks.flatMap(({ lines: own, ...block }) => {
    const joined = joinLines(own);
    const text = joined.length > MAX_PASSAGE_CHARS ? "" : withoutMarkup(joined);
    const whole = block.at === 0 && !block.isItem && !startsFile ? fromFirstWholeSentence(text) : text;
    return whole ? { ...block, text: whole } : [];
  });
}

const withoutQuoteMark = (line: string): string => (line[0] === ">" ? line.replace(/^> ?/, "") : line);

function endOfFrontMatter(lines: readonly string[]): number {
  return lines.findIndex((line, at) => at > 0 && line.trim() === "---") + 1;
}

/** A hunk may start in mid-sentence. Half a sentence misleads, and may be a secret without the words that mark it. */
function fromFirstWholeSentence(text: string): string {
  if (/^(?:[A-Z][a-z]*[ ,]|[\u4e00-\u9fff]{2})/.test(text)) return text;
  const end = text.search(/[.!?] /);
  return end < 0 ? "" : text.slice(end + 2);
}

function withoutMarkup(text: string): string {
  const spaced = text.replace(/\s+/g, " ");
  if (!spaced.includes("`") && !spaced.includes("](")) return spaced;
  return spaced
    .replace(/\[([^[\]]{1,200})\]\([^()\s]{1,500}\)/g, "$1")
    .replace(/`([^`<]{1,200}) <[^<>]{1,500}>`__?/g, "$1")
    .replace(/(?: -- by| and)? ?:user:`[^`]{1,100}`,?| ?:(?:issue|pr|ghsa|gh):`[^`]{1,100}`[,.]?/g, "")
    .replace(/:[a-z:]{1,20}:`~?/g, "`")
    .replaceAll("``", "`")
    .trim();
}
