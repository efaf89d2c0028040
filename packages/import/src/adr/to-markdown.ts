// Records in other markups are read as Markdown. Only what a record's structure needs is converted.
import { FENCE } from "@whytrail/extract";
import { classifyHeading } from "./headings.ts";

export function toMarkdown(path: string, lines: string[]): string[] {
  if (/\.rst$/i.test(path)) return fromRst(lines);
  return /\.(?:adoc|asciidoc)$/i.test(path) ? fromAsciiDoc(lines) : lines;
}

/** `:Status: Accepted`, in both markups. */
const withPlainField = (line: string): string =>
  line.replace(/^:(?:rev(?=date))?([\p{L} -]{1,30}): /u, "$1: ");

const isAdornment = (line = ""): boolean =>
  /^(?:={3,}|-{3,}|~{3,}|\*{3,}|#{3,}|\^{3,}|"{3,}|\+{3,}|'{3,}|`{3,}|_{3,})\s*$/.test(line);

/** A heading's level is the order in which its style first appears. */
function fromRst(lines: string[]): string[] {
  const styles: string[] = [];
  let inComment = false;
  return lines.flatMap((line, at) => {
    // A comment goes on through its indented lines. A directive, such as `.. note::`, keeps its text.
    if (/^\S/.test(line)) inComment = /^\.\.(?: |$)/.test(line) && !/^\.\. [\w-]+::/.test(line);
    if (inComment) return "";
    if (isAdornment(line) || /^\.\. /.test(line)) return "";
    const text = line
      .replace(/:doc:`(?:[^`<]{0,200}<)?([^`<>]{1,200})>?`/g, "$1.rst")
      .replace(
        /(?<!`)`([^`<]{1,200})<([^`<>]{1,500})>`__?/g,
        (_, words: string, to: string) => `[${words.trim()}](${to})`,
      )
      .replace(/(?<!`)`([^`]{1,200})`__?/g, "$1")
      .replaceAll("``", "`");
    if (!line.trim() || !isAdornment(lines[at + 1]))
      return withPlainField(text.replace(/^(\s*)#\. /, "$11. ").replace(/^ {1,3}#/, "    #"));
    const style = `${lines[at + 1]?.[0]}${lines[at - 1] === lines[at + 1]}`;
    if (!styles.includes(style)) styles.push(style);
    return `${"#".repeat(Math.min(styles.indexOf(style) + 1, 6))} ${text.trim()}`;
  });
}

function fromAsciiDoc(lines: string[]): string[] {
  let block: string | undefined;
  return lines.flatMap((line) => {
    const fence = /^(?:-{4,}|\.{4,}|\/{4,})$/.exec(line.trimEnd())?.[0];
    if (fence && (block ?? fence) === fence) {
      block = block ? undefined : fence;
      return fence.startsWith("/") ? [] : "```";
    }
    if (block) return block.startsWith("/") ? [] : line;
    if (/^(?:\/\/|\[.*\]\s*$|[=*_]{4,}\s*$|\+\s*$|\|===|(?:include|image|ifn?def|endif)::)/.test(line))
      return [];
    return withPlainField(line)
      .replace(/^(={1,6}) /, (_, marks: string) => `${"#".repeat(marks.length)} `)
      .replace(
        /^(\*{1,5}|\.{1,5}) /,
        (_, marks: string) => `${"  ".repeat(marks.length - 1)}${marks[0] === "*" ? "*" : "1."} `,
      )
      .replace(/\b(?:(?:link|xref):|(?=https?:))([^\s[]{1,500})\[([^\]]{0,200})\]/g, "[$2]($1)")
      .replace(/(?<![\w*])\*([^\s*][^*]{0,200})\*(?![\w*])/g, "**$1**")
      .replace(/^([\p{L} ]{1,30}):: /u, "$1: ");
  });
}

const LABEL = /^(?:[-*] )?(?:\*\*|__)([^*_]{1,40})(?:\*\*|__)[:：]?(.*)|^([\p{L} ]{1,40})(?:[:：](.*)|$)/u;

/** For a record whose parts begin with a label, such as `**Decision:** …`, in place of a heading. */
export function labelsAsHeadings(lines: string[]): string[] {
  let inFence = false;
  return lines.flatMap((line) => {
    if (FENCE.test(line)) inFence = !inFence;
    const [, bold, afterBold, plain, afterPlain] = (!inFence && LABEL.exec(line)) || [];
    const label = (bold ?? plain ?? "").replace(/[:：]\s*$/, "");
    const part = classifyHeading(label);
    const rest = (afterBold ?? afterPlain ?? "").trim();
    // A status or a date on one line is read as a field, wherever its paragraph ends.
    if (!part || (rest && (part === "status" || part === "date"))) return line;
    return [`## ${label}`, rest];
  });
}
