import { lettersAndDigits } from "@whytrail/system/wording";
import type { LineRange } from "./types.ts";

const OPENING = 40;
const MAX_REACH = 80;

const indent = (line: string): number => line.length - line.trimStart().length;

/** Gives the lines that a comment is about: itself, and what follows up to a gap at its own depth. */
export function commentFinder(lines: string[]): (comment: string) => LineRange[] {
  const starts: number[] = [];
  let all = "";
  const prepare = (): void => {
    for (const line of lines) {
      starts.push(all.length);
      all += lettersAndDigits(line);
    }
  };
  const reach = (first: number): LineRange => {
    const depth = indent(lines[first] ?? "");
    const endsBlock = (at: number): boolean => !lines[at]?.trim() && indent(lines[at + 1] ?? "") <= depth;
    let end = first + 1;
    while (end < Math.min(lines.length, first + MAX_REACH) && !endsBlock(end)) end++;
    return { start: first + 1, end };
  };
  return (comment) => {
    if (starts.length === 0) prepare();
    // A stored comment has lost its markers and line breaks, and may have been redacted.
    const opening = lettersAndDigits(comment.split("[REDACTED]", 1)[0] ?? "").slice(0, OPENING);
    const found: LineRange[] = [];
    let line = 0;
    for (
      let at = opening ? all.indexOf(opening) : -1;
      at >= 0;
      at = all.indexOf(opening, at + opening.length)
    ) {
      while ((starts[line + 1] ?? Number.POSITIVE_INFINITY) <= at) line++;
      found.push(reach(line));
    }
    return found;
  };
}
