import { findEntries, getEntry, meaningStatus, turnMeaningOff, turnMeaningOn } from "@whytrail/search";
import { perProcess } from "./per-process.ts";

/** The calls that keep a model and vectors in memory, of which the server is to have one copy. */
export const sharedSearch = perProcess("search", {
  findEntries,
  getEntry,
  meaningStatus,
  turnMeaningOff,
  turnMeaningOn,
});
