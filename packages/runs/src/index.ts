export { listArtifacts, readArtifact } from "./engine/artifacts.ts";
export { canCancel, cancelRun } from "./engine/cancel.ts";
export { answerRun, canResume, resumeRun } from "./engine/control.ts";
export { findRunHome, hasRun, type RunHome, repoRunHome } from "./engine/home.ts";
export { processLauncher } from "./engine/launcher.ts";
export { findRunId, listRuns, type RunList } from "./engine/list.ts";
export { readEvents } from "./engine/log.ts";
export { draftNotes, recordRun } from "./engine/record.ts";
export { removeRun } from "./engine/remove.ts";
export { renderRun } from "./engine/render.ts";
export { replyIn } from "./engine/replies.ts";
export type {
  Activity,
  Answer,
  Budget,
  Question,
  RunEvent,
  RunState,
  RunStatus,
} from "./engine/schema.ts";
export { loadSetting } from "./engine/setting.ts";
export { startRun } from "./engine/start.ts";
export { readRun } from "./engine/store.ts";
export type { TurnFacts } from "./engine/turn-facts.ts";
export { waitForRun, watchRun } from "./engine/watch.ts";
export { leftByRuns } from "./leftovers.ts";
export { endOfStream } from "./material/log-end.ts";
