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
export { detectProducer, NO_AGENT } from "./producer.ts";
export { linesLeftOut } from "./unused-lines.ts";
