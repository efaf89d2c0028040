export {
  type AgentSetting,
  CODING_AGENT_NAMES,
  type CodingAgent,
  type CodingAgentName,
  type JsonHook,
  type JsonServer,
  type OwnFile,
} from "./agent-types.ts";
export { CODING_AGENTS } from "./agents.ts";
export { withLineFeeds } from "./edits/lines.ts";
export type { FileEdit } from "./edits/types.ts";
export type { HookCall, HookMoment, HookReply } from "./hook-types.ts";
export { isOurServer, SERVER, SERVER_NAME } from "./launch.ts";
export type { Choice, ConversationEvent, Edit, Option } from "./transcript-types.ts";
export { eventsNewestFirst } from "./transcripts/read.ts";
export type { Conversation, TranscriptFormat } from "./transcripts/types.ts";
