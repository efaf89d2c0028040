export { listArtifacts, readArtifact } from "./engine/artifacts.ts";
export { canCancel, cancelRun } from "./engine/cancel.ts";
export { answerRun, canResume, continueRun, resumeRun } from "./engine/control.ts";
export { findRunHome, hasRun, type Launcher, type RunHome, repoRunHome } from "./engine/home.ts";
export { processLauncher } from "./engine/launcher.ts";
export { findRunId, listRunIds, listRuns, type RunList } from "./engine/list.ts";
export { readEvents } from "./engine/log.ts";
export { recordRun } from "./engine/record.ts";
export { canRemove, removeRun } from "./engine/remove.ts";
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
  RunUsage,
} from "./engine/schema.ts";
export { loadSetting } from "./engine/setting.ts";
export { startRun } from "./engine/start.ts";
export { readRun } from "./engine/store.ts";
export type { TurnFacts } from "./engine/turn-facts.ts";
export { waitForRun, watchRun } from "./engine/watch.ts";
export { endOfStream } from "./material/log-end.ts";
