export { composePrompt, type PromptParts } from "./compose.ts";
export { findJson } from "./json.ts";
export { jsonReply, type ReplyForm, textReply } from "./reply.ts";
export { loadRole, type Role } from "./role.ts";
