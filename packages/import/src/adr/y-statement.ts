import { stripMarkup } from "../markdown.ts";

/** "In the context of …, facing …, we decided for … and neglected …, to achieve …, accepting …" */
export interface YStatement {
  text: string;
  rejected: string | undefined;
  accepted: string | undefined;
}

const MAX_LENGTH = 4000;
const CLAUSE =
  /\b(facing|we decided|and (?:neglected|against|rejected)|to achieve|accepting(?: that)?|because)\b/gi;

export function readYStatement(lines: readonly string[]): YStatement | undefined {
  const plain = lines
    .map((line) =>
      stripMarkup(line)
        .replace(/^[\s>*-]+/, "")
        .trim(),
    )
    .join("\n");
  const start = plain.search(/^in the context of\b/im);
  if (start < 0) return undefined;
  // Each clause may be a paragraph of its own.
  const [statement = ""] = plain
    .slice(start, start + MAX_LENGTH)
    .split(/\n\n+(?!\n|facing|we decided|and |to achieve|accepting|because)/i, 1);
  const text = statement.replace(/\s+/g, " ").trim();
  const pieces = text.split(CLAUSE);
  const clause = (cue: RegExp): string | undefined => {
    const at = pieces.findIndex((piece, index) => index % 2 === 1 && cue.test(piece));
    return at < 0
      ? undefined
      : pieces[at + 1]
          ?.replace(/^:/, "")
          .trim()
          .replace(/[,.;]$/, "");
  };
  if (!clause(/^we/i) || !clause(/^to|^because/i)) return undefined;
  return { text, rejected: clause(/^and/i), accepted: clause(/^accepting/i) };
}
