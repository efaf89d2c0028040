import type { UnreadableLine } from "@whytrail/search";
import { tell } from "../output.ts";

const SHOWN = 10;

export function tellUnreadable(lines: UnreadableLine[]): void {
  for (const { file, line, reason } of lines.slice(0, SHOWN))
    tell(`whytrail: skipped ${file}:${line}: ${reason}`);
  if (lines.length > SHOWN) tell("whytrail: more lines were skipped too.");
}
