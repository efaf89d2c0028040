import type { LineRange } from "./types.ts";

/** A comment or docstring, by the lines that it takes up. */
export interface PlacedComment extends LineRange {
  kind: "comment" | "docstring";
  /** Code stands before it on its first line. */
  isTrailing: boolean;
  /** A Python docstring, which stands below what it documents. */
  isBelow: boolean;
  text: string;
}

export interface Covering {
  comment: PlacedComment;
  /** It documents a whole definition that the line is inside of. */
  isOfDefinition: boolean;
}

/** A plain comment covers at most this many statements below it, up to a blank line. */
const MAX_STATEMENTS = 4;
const MAX_SIGNATURE_LINES = 40;
const CLOSES = /^\s*[)\]}]/;
const ANNOTATION = /^\s*(?:@[\w.]|#\[)/;
const BRANCH =
  /^\s*\}?\s*(?:if|el(?:se|s?if)|for|foreach|while|do|try|catch|except|finally|with|switch|match|case|default|return|unless)\b/;
const DEFINITION =
  /^\s*(?:[\w()]+\s+){0,4}(?:def|class|function|fn|func|fun|interface|struct|enum|impl|trait|module)\b|^\s*(?:[\w<>[\],*&:?]+\s+)+[*&]?[\w:]+\s*\(|^\s*#?\w+\([^()]*\)[^=]*\{\s*$|^\s*(?:export )?(?:const|let|var) .*(?:=>|\bfunction\b)/;

const indent = (line: string): number => line.length - line.trimStart().length;

/**
 * The comments that speak of a line, nearest first: on it, above its statement, above each block that it is in, and
 * on its definition. Blocks are told by their indentation, which works in every language.
 */
export function coveringComments(
  lines: readonly string[],
  byLine: ReadonlyMap<number, PlacedComment>,
  asked: number,
): Covering[] {
  const text = (line: number): string => (lines[line - 1] ?? "").slice(0, 400);
  const alone = (line: number): PlacedComment | undefined => {
    const comment = byLine.get(line);
    return comment?.isTrailing && comment.start === line ? undefined : comment;
  };
  const isDefinition = (line: number): boolean => !BRANCH.test(text(line)) && DEFINITION.test(text(line));

  const above = (line: number): PlacedComment | undefined => {
    const depth = indent(text(line));
    for (let at = line - 1, passed = 0; text(at).trim() && passed < MAX_STATEMENTS; at--) {
      const comment = alone(at);
      const own = indent(text(comment?.start ?? at));
      if (own < depth || comment?.isBelow) return undefined;
      if (own > depth) continue;
      if (comment) return passed === 0 || comment.kind === "comment" ? comment : undefined;
      if (ANNOTATION.test(text(at))) continue;
      // A comment does not reach from one definition to the next.
      if (isDefinition(at) || isDefinition(line)) return undefined;
      if (!CLOSES.test(text(at))) passed++;
    }
    return undefined;
  };

  const below = (line: number): PlacedComment | undefined => {
    for (let at = line; at < line + MAX_SIGNATURE_LINES; at++) {
      if (/:\s*(?:#.*)?$/.test(text(at))) return byLine.get(at + 1)?.isBelow ? byLine.get(at + 1) : undefined;
    }
    return undefined;
  };

  const enclosing = (line: number): number => {
    // A closing bracket is as deep as what it closes.
    const depth = indent(text(line)) + (CLOSES.test(text(line)) ? 1 : 0);
    let at = depth > 0 ? line - 1 : 0;
    while (
      at > 0 &&
      (!text(at).trim() || alone(at) || indent(text(at)) >= depth || /^\s*(?:[)\]]|\{\s*$)/.test(text(at)))
    )
      at--;
    return at;
  };

  const own = byLine.get(asked);
  const found: Covering[] = own ? [{ comment: own, isOfDefinition: false }] : [];
  if (alone(asked) || !text(asked).trim()) return found;
  for (let line = asked; line > 0; line = enclosing(line)) {
    const isLast = isDefinition(line);
    for (const comment of [above(line), isLast && below(line)])
      if (comment) found.push({ comment, isOfDefinition: isLast && line !== asked });
    if (isLast) break;
  }
  return found;
}
