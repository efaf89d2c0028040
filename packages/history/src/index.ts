export {
  configOrSalvaged,
  projectRedactor,
  readConfig,
  recordsEveryCommit,
  salvagedDenyList,
} from "./config.ts";
export { type ProjectConfig, unknownKeys } from "./config-schema.ts";
export {
  decisionKey,
  decisionRef,
  keepRefs,
  shortId,
  shortRef,
  splitRef,
  supersededRefs,
  superseding,
} from "./decision-ref.ts";
export { carriedFolder } from "./local-state/carried.ts";
export {
  belongsToWorktree,
  isLeftoverWaiting,
  type Leftover,
  leftoverFolder,
  newLeftover,
  removeLeftover,
} from "./local-state/leftovers.ts";
export {
  ANY_COMMIT,
  type Corrections,
  listPending,
  type Pending,
  pendingCommitsAt,
  pendingFolder,
  pendingTombstones,
  pendingWithNotes,
} from "./local-state/pending.ts";
export { isTextList, RecordFolder } from "./local-state/record-folder.ts";
export { checkAllWatched, filesSeenClean, stopWatching, watchFiles } from "./local-state/watched-files.ts";
export {
  ARCHIVES_DIR,
  COMMITS_FILE,
  CONFIG_FILE,
  CONTEXT_DIR,
  CURRENT_DIR,
  DISTILLED_DIR,
  ENTRIES_DIR,
  FORGOTTEN_DIR,
  GUARDS_DIR,
  HISTORY_DIR,
  HOOK_LOG,
  isHistoryPath,
  PREFS_DIR,
  PULL_CACHE_DIR,
  statePath,
  TABLE_FILE,
  VERDICTS_DIR,
  WORKFLOWS_DIR,
} from "./paths.ts";
export { DEFAULT_PREFS } from "./prefs.ts";
export { readTime } from "./read/dates.ts";
export { isDeeperThan, type JsonObject, parseObject } from "./read/json.ts";
export { streamLines } from "./read/lines.ts";
export { derivedId, type NormalEntry, normaliseEntry, recordId } from "./read/normalise.ts";
export { readHistory, readRecords } from "./read/reader.ts";
export { type RawRecord, RecordScanner } from "./read/scanner.ts";
export { hasCause, hasReason, isStated, saysWhy } from "./reasons.ts";
export {
  type Bug,
  bugSchema,
  type ContextEntry,
  contextEntrySchema,
  type Decision,
  decisionSchema,
  type QuotedFrom,
  type Source,
  type Test,
} from "./schema.ts";
export {
  filesNotCheckedOut,
  maybeSparse,
  readCommitted,
  readNotCheckedOut,
  sparseCheckoutAdvice,
} from "./sparse.ts";
export { isAdrEntry, RECORDED_BY_ADR } from "./store/adr-entry.ts";
export { HistoryDraft } from "./store/draft.ts";
export {
  contextRefs,
  describesItsCarrier,
  entryIdsOnLines,
  isOwnEntry,
  lowerCaseId,
  nextRevision,
  parseEntryLine,
  RECORDED_BY,
  redactEntry,
  redactLine,
  revisionTime,
  toEntryLine,
  withCommitSha,
} from "./store/entry.ts";
export { jsonByteLength, MAX_ENTRY_BYTES } from "./store/entry-size.ts";
export { forgottenCommits } from "./store/forgotten-commits.ts";
export { FORGOTTEN_TITLE, ForgottenText, fingerprintEntry } from "./store/forgotten-text.ts";
export { idTime, isUuidV7, newId, stableId } from "./store/id.ts";
export { chooseLayout, isSafeFileName, type Layout } from "./store/layout.ts";
export {
  appendLines,
  filterRecords,
  isOnlyRecords,
  recordLines,
  replayLines,
  withoutLines,
} from "./store/lines.ts";
export { commitsById, PLAIN_PATHSPECS, storedEntries, storedRevisions } from "./store/lookup.ts";
export { safeWorkTreePath } from "./store/safe-path.ts";
export { EMPTY_TABLE, isOurTable, renderTable } from "./store/table.ts";
export { type Fingerprints, forgottenIds, formatTombstone, readFingerprints } from "./store/tombstone.ts";
export { readTrailers, type Trailers, withoutTrailers, withSignOff, withTrailers } from "./store/trailers.ts";
export { listHistoryFiles, WorkTreeHistory } from "./store/work-tree.ts";
export {
  createWriteContext,
  hasRemote,
  LARGE_FILE_BYTES,
  readGitSettings,
  type WriteContext,
} from "./store/write-context.ts";
export {
  type ConflictIdentity,
  conflictFingerprint,
  formatVerdict,
  linesFingerprint,
  MAX_VERDICT_BYTES,
  parseVerdict,
  redactVerdict,
  type Verdict,
} from "./verdicts/format.ts";
export {
  canHoldVerdicts,
  isVerdictPath,
  readVerdicts,
  type Verdicts,
  verdictFolders,
} from "./verdicts/read.ts";
export { type LocalVerdict, localVerdicts } from "./verdicts/waiting.ts";
