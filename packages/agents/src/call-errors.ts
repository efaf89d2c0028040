import { createRedactor } from "@whytrail/redact";
import { AgentError, type AgentRequest } from "./types.ts";

const MAX_REPLY_MB = 4;
export const MAX_REPLY_BYTES = MAX_REPLY_MB * 1024 * 1024;
const QUOTED_CHARACTERS = 1000;

export const timedOut = (name: string, timeoutMs: number): AgentError =>
  new AgentError("timeout", `${name} did not finish within ${timeoutMs / 1000} s.`);

export const replyTooLarge = (name: string): AgentError =>
  new AgentError("too-large", `${name} replied with more than ${MAX_REPLY_MB} MB.`);

/** Answering anyway would pass off a fresh start as the old conversation. */
export function refuseResume(name: string, request: AgentRequest): void {
  if (request.resume) throw new AgentError("lost-conversation", `${name} keeps no conversations.`);
}

/**
 * Half a secret is not recognised. So the text is redacted before it is cut, and is cut between lines, or else words,
 * for the secrets that only the caller's redactor knows.
 */
export function redactedTail(text: string, keys: string[] = []): string {
  const whole = createRedactor({ deny: keys }).text(text).trim();
  if (whole.length <= QUOTED_CHARACTERS) return whole;
  const end = whole.slice(-QUOTED_CHARACTERS);
  return `…${end.replace(end.includes("\n") ? /^[^\n]*\n/ : /^\S*\s?/, "")}`;
}
