export { projectRedactor, readConfig } from "./config.ts";
export { type ProjectConfig, unknownKeys } from "./config-schema.ts";
export {
  decodeText,
  listIfPresent,
  readIfPresent,
  readStart,
  removeIfPresent,
  renameWithRetry,
  replaceFile,
} from "./files.ts";
export { linesLeftOut } from "./import/git/left-out.ts";
export { stableId } from "./import/ids.ts";
export { withFileLock } from "./lock.ts";
export { pathSteps } from "./path-steps.ts";
export * from "./paths.ts";
export { DEFAULT_PREFS } from "./prefs.ts";
export type { Bug, ContextEntry, Decision, Source, Test } from "./schema.ts";
export { withMessage } from "./seal/compose.ts";
export { checkSettings, parseTypedJson } from "./settings-text.ts";
export { addToCheckout, leftOut, maybeSparse, readCommitted, readLeftOut } from "./sparse.ts";
export { chooseLayout, type Layout } from "./store/layout.ts";
export { leftoverFolder } from "./store/leftovers.ts";
export { listPending, pendingFolder, pendingTombstones } from "./store/pending.ts";
export { RecordFolder } from "./store/records.ts";
export { EMPTY_TABLE } from "./store/table.ts";
export { readTrailers, withoutTrailers } from "./store/trailers.ts";
