export { checkSettings } from "./check-settings.ts";
export { BadArguments, errorCode, errorMessage, UserError } from "./errors.ts";
export {
  listIfPresent,
  readIfPresent,
  readStart,
  removeIfPresent,
  renameWithRetry,
  replaceFile,
  sleepSync,
} from "./files.ts";
export { findProgram } from "./find-program.ts";
export { parseJsonc } from "./jsonc.ts";
export { withFileLock } from "./lock.ts";
export { pathSteps } from "./path-steps.ts";
export { isInside, pathWithin } from "./path-within.ts";
export { CONTROL_CHARACTERS, printable } from "./printable.ts";
export { endProcess } from "./process/end.ts";
export { childEnv } from "./process/env.ts";
export { isAlive, processHandleFor } from "./process/handle.ts";
export { MAX_TIMEOUT_MS, runProcess } from "./process/run.ts";
export type { ProcessHandle, ProcessOutcome, ProcessWatcher } from "./process/types.ts";
export { type Failure, fail, ok, type Result } from "./result.ts";
export { runCached } from "./run-cached.ts";
export {
  decodeLossy,
  decodeText,
  detectEncoding,
  type Encoding,
  isUtf8Text,
  NotText,
  TextReader,
  tryDecodeText,
} from "./text.ts";
export { type Environment, homeFolder, userConfigFolder } from "./user-folder.ts";
