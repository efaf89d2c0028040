export { composePrompt, type PromptParts } from "./compose.ts";
export { findJsonObject } from "./json.ts";
export { jsonReply, type ReplyForm } from "./reply.ts";
export { loadRole, type Role } from "./role.ts";
