export {
  completeWithMessage,
  inheritedFindings,
  isSameEntry,
  joinFindings,
  mergedEntry,
  newEntry,
  revisedEntry,
} from "./compose.ts";
export {
  type CommitDescription,
  describeCommit,
  draftEntry,
  type EntrySources,
  isAboutMessage,
} from "./describe.ts";
export { redactAndLimit } from "./limits.ts";
export { authorDate, idFromCommit, lastingId, pastCommitEntry } from "./past-commit.ts";
export { detectProducer, NO_AGENT } from "./producer.ts";
export { unusedMessageLines } from "./unused-lines.ts";
