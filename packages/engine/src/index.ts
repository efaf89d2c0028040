export { artifactPath, listArtifacts, readArtifact } from "./artifacts.ts";
export { canCancel, cancelRun } from "./cancel.ts";
export { castFor, castPair } from "./cast.ts";
export { childWatcher } from "./children.ts";
export { answerRun, canResume, continueRun, resumeRun } from "./control.ts";
export { executeRun, type KindLoader } from "./execute.ts";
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
} from "./home.ts";
export { parseAs, readAs } from "./json-file.ts";
export { processLauncher } from "./launcher.ts";
export { findRunId, listRuns, type RunList } from "./list.ts";
export { appendEvent, logPath, readEvents } from "./log.ts";
export { bullets, fenced, oneLine, page, quoted, section } from "./markdown.ts";
export { cancelPath, isCancelAsked, readOwner, withRunLock } from "./owner.ts";
export { composePrompt, type PromptParts } from "./prompt/compose.ts";
export {
  DECISION_GUIDE,
  decisionLines,
  decisionNote,
  plain,
  REJECTED_FORM,
  type RunDecision,
  readRejected,
  runDecisionSchema,
} from "./prompt/decisions.ts";
export { findJson } from "./prompt/json.ts";
export { scanObjects } from "./prompt/json-scan.ts";
export { blocked, hasNoMustFix, jsonReply, NOT_BLOCKED, type ReplyForm, textReply } from "./prompt/reply.ts";
export { respelled } from "./prompt/respell.ts";
export { loadRole, type Role } from "./prompt/role.ts";
export { withoutThoughts } from "./prompt/thoughts.ts";
export { type Briefing, citedIn, gatherBriefing, type Topic } from "./prompt-context/briefing.ts";
export { diffText } from "./prompt-context/diff.ts";
export { readShareable, type Shareable, startOf } from "./prompt-context/files.ts";
export { endOfFile, endOfStream } from "./prompt-context/log-end.ts";
export { prefsText } from "./prompt-context/prefs.ts";
export { isWorthCopying, snapshot } from "./prompt-context/snapshot.ts";
export { draftNotes, recordRun } from "./record.ts";
export { runRedactor } from "./redactor.ts";
export { canRemove, removeRun } from "./remove.ts";
export { renderRun } from "./render.ts";
export { replyIn } from "./replies.ts";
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
} from "./schema.ts";
export { loadSetting } from "./setting.ts";
export { requireAgents, startRun } from "./start.ts";
export { foldEvents } from "./state.ts";
export { RunStopped } from "./stops.ts";
export { DamagedRun, logEvents, readRun, statePath, writeState } from "./store.ts";
export { type Turn, type TurnRequest, takeTurn } from "./turn.ts";
export { REQUIRED_RETRY_ATTEMPTS, type TurnFacts, turnFactsSchema } from "./turn-facts.ts";
export type { Run, RunKind } from "./types.ts";
export { addUsage } from "./usage.ts";
export { waitForRun, watchRun } from "./watch.ts";
export { withdrawNotes } from "./withdraw-notes.ts";
export { workOn } from "./worker.ts";
export { onlyWriter } from "./writer.ts";
