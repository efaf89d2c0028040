export { importAdr } from "./adr/import.ts";
export {
  addToPlan,
  type ConversationPlan,
  knownReasons,
  type PlannedCommit,
  planConversationImport,
} from "./conversations/plan.ts";
export { storeConversationImport } from "./conversations/store.ts";
export { importGit } from "./git/import.ts";
export { importGithub } from "./github/import.ts";
export type { ImportOptions, OnProgress } from "./types.ts";
