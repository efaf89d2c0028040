import type { Redacted } from "@whytrail/redact";
import { isTextList, RecordFolder } from "./records.ts";

/** The entry of an undone commit, waiting for its files to be committed again. */
export interface Leftover {
  name: string;
  leftAt: string;
  lines: Redacted<string>[];
}

/** After this long, a change to the same files is other work. The record is kept, but joins no commit. */
const WAITING_DAYS = 14;

/** The `leftAt` of work that was thrown away: kept, but waiting for nothing. */
export const LONG_AGO = "1970-01-01T00:00:00.000Z";

export const leftoverFolder = new RecordFolder<Leftover>(
  "leftovers",
  (fields) => typeof fields.leftAt === "string" && isTextList(fields.lines),
);

export function isWaiting(leftover: Leftover, now: Date): boolean {
  return now.getTime() - Date.parse(leftover.leftAt) < WAITING_DAYS * 24 * 3600 * 1000;
}
