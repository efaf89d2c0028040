import type { ChangedFile } from "./changed-file.ts";
import type { DecidedEdit } from "./types.ts";
import type { WholeChange } from "./whole-change.ts";
import type { Wording } from "./wording.ts";

/** All that is needed to judge what a change does to one edit of a decision. */
export interface Scene {
  edit: DecidedEdit;
  file: ChangedFile;
  whole: WholeChange;
  wording: Wording;
  /** The ids of all the lines that the decision brought. */
  decided: Set<string>;
  /** The ids of all the atoms that stood in their places before. */
  replaced: Set<string>;
}
