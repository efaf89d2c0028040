export { projectRedactor, readConfig, salvagedDenyList } from "./config.ts";
export { type ProjectConfig, unknownKeys } from "./config-schema.ts";
export { carriedFolder } from "./local-state/carried.ts";
export {
  isOfWorktree,
  isWaiting,
  type Leftover,
  leftoverFolder,
  leftoverOf,
  removeLeftover,
} from "./local-state/leftovers.ts";
export {
  type Corrections,
  listPending,
  type Pending,
  pendingFolder,
  pendingTombstones,
  pendingWithNotes,
} from "./local-state/pending.ts";
export { isTextList, RecordFolder } from "./local-state/record-folder.ts";
export { checkAllWatched, seenClean, stopWatching, watchFiles } from "./local-state/watched-files.ts";
export {
  ARCHIVES_DIR,
  COMMITS_FILE,
  CONFIG_FILE,
  CONTEXT_DIR,
  CURRENT_DIR,
  ENTRIES_DIR,
  FORGOTTEN_DIR,
  HISTORY_DIR,
  HOOK_LOG,
  isHistoryPath,
  PREFS_DIR,
  PULL_PAGES,
  statePath,
  TABLE_FILE,
  WORKFLOWS_DIR,
} from "./paths.ts";
export { DEFAULT_PREFS } from "./prefs.ts";
export { readTime } from "./read/dates.ts";
export { type Fields, isDeeperThan, parseObject } from "./read/json.ts";
export { splitLines } from "./read/lines.ts";
export { derivedId, type NormalEntry, normaliseEntry, recordId } from "./read/normalise.ts";
export { readHistory, readRecords } from "./read/reader.ts";
export { type RawRecord, RecordScanner } from "./read/scanner.ts";
export {
  type Bug,
  type ContextEntry,
  contextEntrySchema,
  type Decision,
  type Source,
  type Test,
} from "./schema.ts";
export { addToCheckout, leftOut, maybeSparse, readCommitted, readLeftOut } from "./sparse.ts";
export { HistoryDraft } from "./store/draft.ts";
export {
  describing,
  entryOf,
  idOf,
  idsOn,
  isOurs,
  lineOf,
  nextRevision,
  RECORDED_BY,
  redactEntry,
  redactLine,
  refsOf,
  revisionOf,
} from "./store/entry.ts";
export { bytesOf, ENTRY_BYTES } from "./store/entry-size.ts";
export { isUuidV7, newId, stableId } from "./store/id.ts";
export { chooseLayout, isFileName, type Layout } from "./store/layout.ts";
export {
  appendLines,
  filterRecords,
  isOnlyRecords,
  recordLines,
  replayLines,
  withoutLines,
} from "./store/lines.ts";
export { commitsById, PLAIN_PATHSPECS, storedEntries, storedRevisions } from "./store/lookup.ts";
export { checkedPath } from "./store/safe-path.ts";
export { EMPTY_TABLE, isOurTable, renderTable } from "./store/table.ts";
export { readTrailers, type Trailers, withoutTrailers, withSignOff, withTrailers } from "./store/trailers.ts";
export { recordFiles, WorkTreeHistory } from "./store/work-tree.ts";
export {
  hasRemote,
  LARGE_FILE_BYTES,
  readGitSettings,
  type SealContext,
  sealContext,
} from "./store/write-context.ts";
