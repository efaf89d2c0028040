export { changeFromGit, guardDiffSettings, isGuardedFile } from "./change-from-git.ts";
export { changeFromTexts, type FileTexts } from "./change-from-texts.ts";
export {
  byDecision,
  changeKeys,
  conflictVerb,
  findConflicts,
  guardKeys,
  type KeysByReach,
  keysByReach,
  presentable,
  supersedeCommand,
} from "./conflicts.ts";
export { type EntryLines, guardsOfEntry, linesOfEntry, namesGuard } from "./guards.ts";
export { mayHoldDecidedLines } from "./lines/code.ts";
export { decidedLines } from "./lines/decided-lines.ts";
export { lineKeysOfChange } from "./lines/keys.ts";
export { CodeAtCommit } from "./lines/presence.ts";
export type { DecidedLines } from "./lines/types.ts";
export { findRejected } from "./rejected/find-rejected.ts";
export { keysOfChange, optionKeys } from "./rejected/keys.ts";
export { GuardFile, type KeptGuard } from "./store/guard-file.ts";
export { hidingRules, type IndexedState, keptGuards } from "./store/kept-guards.ts";
export type { Change, Conflict, Guard } from "./types.ts";
