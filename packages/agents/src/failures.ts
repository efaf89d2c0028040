import { createRedactor } from "@whytrail/redact";
import { AgentError, type AgentRequest } from "./types.ts";

export const MAX_REPLY_MB = 4;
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

/** Redacted before it is cut, since half a secret is not recognised. */
export function quotedEnd(text: string): string {
  const whole = createRedactor().text(text).trim();
  return whole.length > QUOTED_CHARACTERS ? `…${whole.slice(-QUOTED_CHARACTERS)}` : whole;
}
