import type { Pending } from "./pending.ts";
import { isTextList, RecordFolder } from "./records.ts";

/** Pending lines that a later commit took. That commit may yet be dropped, and they are not its own. */
export interface Carried extends Pick<Pending, "name" | "commit" | "lines"> {
  /** A commit that is known to hold them. */
  heldBy: string;
  carriedAt: string;
}

export const carriedFolder = new RecordFolder<Carried>(
  "carried",
  (fields) =>
    typeof fields.commit === "string" && typeof fields.heldBy === "string" && isTextList(fields.lines),
  { isShared: true },
);
