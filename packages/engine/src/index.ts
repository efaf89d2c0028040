export { canCancel, cancelRun } from "./actions/cancel.ts";
export { draftNotes, recordRun } from "./actions/record.ts";
export { canRemove, removeRun } from "./actions/remove.ts";
export { renderRun } from "./actions/render.ts";
export { answerRun, canResume, continueRun, resumeRun } from "./actions/resume.ts";
export { requireAgents, startRun } from "./actions/start.ts";
export { withdrawNotes } from "./actions/withdraw-notes.ts";
export { castFor, castPair } from "./cast.ts";
export { bullets, fenced, oneLine, page, quoted, section } from "./markdown.ts";
export { composePrompt, type PromptParts } from "./prompt/compose.ts";
export { loadRole, type Role } from "./prompt/role.ts";
export { type Briefing, citedIn, gatherBriefing, type Topic } from "./prompt-context/briefing.ts";
export { diffText } from "./prompt-context/diff.ts";
export { readShareable, type Shareable, startOf } from "./prompt-context/files.ts";
export { endOfFile, endOfStream } from "./prompt-context/log-end.ts";
export { prefsText } from "./prompt-context/prefs.ts";
export { isWorthCopying, snapshot } from "./prompt-context/snapshot.ts";
export { runRedactor } from "./redactor.ts";
export { respelled } from "./reply/correct-values.ts";
export {
  DECISION_GUIDE,
  decisionLines,
  decisionNote,
  plain,
  REJECTED_FORM,
  type RunDecision,
  readRejected,
  runDecisionSchema,
} from "./reply/decisions.ts";
export { findJson } from "./reply/find-json.ts";
export { blocked, hasNoMustFix, jsonReply, NOT_BLOCKED, type ReplyForm, textReply } from "./reply/forms.ts";
export { scanObjects } from "./reply/json-scan.ts";
export { withoutThoughts } from "./reply/thoughts.ts";
export { loadSetting } from "./run-config.ts";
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
export { findRunId, listRuns, type RunList } from "./storage/list.ts";
export { appendEvent, logPath, readEvents } from "./storage/log.ts";
export { cancelPath, isCancelAsked, readOwner, withRunLock } from "./storage/owner.ts";
export { replyIn } from "./storage/replies.ts";
export {
  type Activity,
  type Answer,
  type Budget,
  type NewEvent,
  type Question,
  RUN_FORMAT,
  type RunEvent,
  type RunState,
  type RunStatus,
  stateSchema,
} from "./storage/schema.ts";
export { foldEvents } from "./storage/state.ts";
export { DamagedRun, logEvents, readRun, statePath, writeState } from "./storage/store.ts";
export { waitForRun, watchRun } from "./storage/watch.ts";
export { createWriterLock } from "./storage/writer-lock.ts";
export { type Turn, type TurnRequest, takeTurn } from "./turns/turn.ts";
export { REQUIRED_RETRY_ATTEMPTS, type TurnFacts, turnFactsSchema } from "./turns/turn-facts.ts";
export type { Run, RunKind } from "./types.ts";
export { addUsage } from "./usage.ts";
export { executeRun, type KindLoader } from "./worker/execute.ts";
export { processLauncher } from "./worker/launcher.ts";
export { workOn } from "./worker/main.ts";
export { RunStopped } from "./worker/stops.ts";
