// What `import … from "whytrail"` gives. Whatever is listed here has to keep working.
export { findRepo, type Repo, UserError } from "@whytrail/git";
export { addNote, listNotes, type Note, type NoteInput, removeNote } from "@whytrail/history/notes";
export {
  type Bug,
  type ContextEntry,
  contextEntrySchema,
  type Decision,
  type Source,
  type Test,
} from "@whytrail/history/schema";
export { createRedactor, type Redacted, type RedactOptions, type Redactor } from "@whytrail/redact";
export {
  type DebateLayer,
  type DebateOptions,
  debateStateMachine,
  type PlannedRound,
  parseRoundSummary,
  REQUIRED_RETRY_ATTEMPTS,
  type RoundInput,
  type RoundSummary,
  type StopReason,
  shouldStop,
  type TurnSummary,
  type Violation,
  validateRetryProtocol,
} from "@whytrail/runs/debate/rules";
export {
  type PipelineResult,
  pipelineResultSchema,
  type Residual,
  type ReturnToCallerResult,
  returnToCallerResultSchema,
} from "@whytrail/runs/debug/results/schema";
export {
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
} from "@whytrail/search";
