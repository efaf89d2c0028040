export {
  handedOn,
  isSameEntry,
  joinFindings,
  mergedEntry,
  newEntry,
  revisedEntry,
  withMessage,
} from "./compose.ts";
export { type Description, describeCommit, draftOf, isAboutMessage, type Sources } from "./describe.ts";
export { readyToStore } from "./limits.ts";
export { NO_AGENT, producerOf } from "./producer.ts";
export { linesLeftOut } from "./unused-lines.ts";
