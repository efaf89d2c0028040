import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { CodeLocation } from "@whytrail/search";

// `:12`, `:12-20`, a compiler's `:12:5:` and a host's `#L12-L20`.
const LINES = /(?::|#L)(\d{1,9})(?:[:C]\d{1,9})?(?:[-–,]L?(\d{1,9})(?:C\d{1,9})?)?:?$/;

/** Undefined when the lines make no range. A file whose own name ends like a line number is that file. */
export function splitLocation(typed: string, cwd: string): CodeLocation | undefined {
  const found = LINES.exec(typed);
  if (!found?.index || existsSync(resolve(cwd, typed))) return { path: typed };
  const [start, end] = [Number(found[1]), Number(found[2] ?? found[1])];
  return start >= 1 && end >= start ? { path: typed.slice(0, found.index), start, end } : undefined;
}
