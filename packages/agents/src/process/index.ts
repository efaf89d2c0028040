export { endProcess } from "./end.ts";
export { childEnv } from "./env.ts";
export { handleOf, isAlive } from "./handle.ts";
export { runProcess } from "./run.ts";
export type { ProcessHandle, ProcessOutcome, ProcessWatcher } from "./types.ts";
