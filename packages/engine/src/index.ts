export { canCancel, cancelRun } from "./actions/cancel.ts";
export { draftNotes, recordRun } from "./actions/record.ts";
export { canRemove, removeRun } from "./actions/remove.ts";
export { readRunFile, renderRun } from "./actions/render.ts";
export { answerRun, canResume, continueRun, resumeRun } from "./actions/resume.ts";
export { requireAgents, startRun } from "./actions/start.ts";
export { withdrawNotes } from "./actions/withdraw-notes.ts";
export { describeLimit, withLimits } from "./budget.ts";
export { blockQuote, bullets, fenced, markdownLine, page, section } from "./markdown.ts";
export { composePrompt, type PromptParts } from "./prompt/compose.ts";
export { loadRole, type Role } from "./prompt/role.ts";
export {
  type Briefing,
  type BriefingTopic,
  citedEntries,
  gatherBriefing,
} from "./prompt-context/briefing.ts";
export { CONFLICTS_TITLE, conflictsInDiff, conflictsText } from "./prompt-context/conflicts.ts";
export { type DiffRange, diffText } from "./prompt-context/diff.ts";
export { firstBytesOfText, readShareable, type Shareable } from "./prompt-context/files.ts";
export { endOfFile, endOfStream } from "./prompt-context/log-end.ts";
export { prefsText } from "./prompt-context/prefs.ts";
export { isWorthCopying, snapshot } from "./prompt-context/snapshot.ts";
export { runRedactor } from "./redactor.ts";
export { correctValues } from "./reply/correct-values.ts";
export {
  DECISION_GUIDE,
  decisionLines,
  decisionNote,
  REJECTED_FORM,
  type RunDecision,
  readRejected,
  runDecisionSchema,
  stripMarkdown,
} from "./reply/decisions.ts";
export { findJson } from "./reply/find-json.ts";
export {
  blockedReply,
  hasNoMustFix,
  jsonReply,
  NOT_BLOCKED,
  type ReplyForm,
  textReply,
} from "./reply/forms.ts";
export { scanObjects } from "./reply/json-scan.ts";
export { withoutThoughts } from "./reply/thoughts.ts";
export { loadRunConfig } from "./run-config.ts";
export { artifactPath, listArtifacts, readArtifact } from "./storage/artifacts.ts";
export { childWatcher } from "./storage/children.ts";
export {
  findRunHome,
  hasRun,
  isRunId,
  type Launcher,
  pathDigest,
  type RunHome,
  repoRunHome,
  runPath,
  stateFolder,
} from "./storage/home.ts";
export { parseAs, readAs } from "./storage/json-file.ts";
export { findRunId, listRuns, type RunListing } from "./storage/list.ts";
export { appendEvent, eventLogPath, readEvents } from "./storage/log.ts";
export { cancelPath, isCancelAsked, readOwner, withRunLock } from "./storage/owner.ts";
export { type Recorded, readRecorded, recordedList, recordedSection } from "./storage/recorded.ts";
export { replyFromEvent } from "./storage/replies.ts";
export {
  type Budget,
  type CallActivity,
  type NewEvent,
  type Question,
  RUN_FORMAT,
  type RunAnswer,
  type RunEvent,
  type RunState,
  type RunStatus,
  stateSchema,
} from "./storage/schema.ts";
export { foldEvents } from "./storage/state.ts";
export { DamagedRun, logEvents, readRun, runStatePath, writeRunState } from "./storage/store.ts";
export { waitForRun, watchRun } from "./storage/watch.ts";
export { createWriterLock } from "./storage/writer-lock.ts";
export { chooseAgentPair, chooseTurnAgent } from "./turns/choose-agent.ts";
export { type Turn, type TurnRequest, takeTurn } from "./turns/turn.ts";
export { REQUIRED_RETRY_ATTEMPTS, type TurnFacts, turnFactsSchema } from "./turns/turn-facts.ts";
export type { Run, RunKind } from "./types.ts";
export { addUsage } from "./usage.ts";
export { executeRun, type KindLoader } from "./worker/execute.ts";
export { processLauncher } from "./worker/launcher.ts";
export { runWorker } from "./worker/main.ts";
export { RunStopped } from "./worker/stops.ts";
