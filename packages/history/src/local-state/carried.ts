import type { Pending } from "./pending.ts";
import { isTextList, RecordFolder } from "./record-folder.ts";

/**
 * Pending lines that a later commit now holds. They are remembered, so that they are not lost if that commit is
 * dropped.
 */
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
