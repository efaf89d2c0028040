export type { ChangedFile } from "./match/changed-lines.ts";
export {
  type ConversationStretch,
  findStretches,
  type WantedCommit,
} from "./match/find.ts";
export { stretchOfCommit } from "./match/stretch.ts";
export { withoutHomePaths } from "./quotes/home-paths.ts";
export { ownProse } from "./quotes/own-prose.ts";
export { pickQuotes } from "./quotes/pick-quotes.ts";
