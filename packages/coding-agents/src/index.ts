export type { HookCall, HookMoment, HookProtocol, HookReply } from "./hook-types.ts";
export type { Choice, ConversationEvent, Edit, Option } from "./transcript-types.ts";
