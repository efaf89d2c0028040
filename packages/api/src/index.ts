// What `import … from "whytrail"` gives. Whatever is listed here has to keep working.

export { addNote, listNotes, type Note, type NoteInput, removeNote } from "@whytrail/capture";
export {
  type DebateLayer,
  type DebateOptions,
  debateStateMachine,
  type PlannedRound,
  parseRoundSummary,
  type RoundInput,
  type RoundSummary,
  type StopReason,
  shouldStop,
  type TurnSummary,
  type Violation,
  validateRetryProtocol,
} from "@whytrail/debate";
export {
  type PipelineResult,
  pipelineResultSchema,
  type Residual,
  type ReturnToCallerResult,
  returnToCallerResultSchema,
} from "@whytrail/debug";
export { REQUIRED_RETRY_ATTEMPTS } from "@whytrail/engine";
export { findRepo, type Repo } from "@whytrail/git";
export {
  type Bug,
  type ContextEntry,
  contextEntrySchema,
  type Decision,
  type Source,
  type Test,
} from "@whytrail/history";
export { createRedactor, type Redacted, type RedactOptions, type Redactor } from "@whytrail/redact";
export {
  type Answer,
  type CodeEntry,
  type CodeLocation,
  type EntryDetail,
  type EntryPage,
  type EntryQuery,
  type EntryStatus,
  type ExplainOptions,
  type Explanation,
  explainCode,
  type FoundEntry,
  findEntries,
  getEntry,
  type IndexOptions,
  type MeaningUse,
  type TrailStep,
} from "@whytrail/search";
export { UserError } from "@whytrail/system";
