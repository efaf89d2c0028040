export { mayHoldDecidedLines } from "./lines/code.ts";
export { decidedLines } from "./lines/decided-lines.ts";
export { findUndone } from "./lines/find-undone.ts";
export { isGone } from "./lines/is-gone.ts";
export { lineKeysOfChange } from "./lines/keys.ts";
export type { DecidedLines } from "./lines/types.ts";
export { findRejected } from "./rejected/find-rejected.ts";
export { keysOfChange, optionKeys } from "./rejected/keys.ts";
export type { Change, Conflict, Guard } from "./types.ts";
