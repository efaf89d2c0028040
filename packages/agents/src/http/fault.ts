import type { FailureCause } from "../types.ts";

const MAX_CAUSES = 4;
const BAD_KEY = /api.key.not.valid|API_KEY_INVALID|authentication_error/i;
const BUSY = /rate.?limit|overloaded|RESOURCE_EXHAUSTED/i;
const TOO_LONG = /context.(?:length|size|window)|prompt is too long|input token count/i;

/** An error's words and its causes'. What a server sends in the middle of a stream is a plain object. */
export function wordsOf(error: unknown, depth = 0): string {
  if (typeof error !== "object" || error === null) return String(error ?? "");
  const { message, cause, code, type }: Record<string, unknown> = Object(error);
  const own = [type, message || code].filter((part) => part && typeof part === "string").join(": ");
  const deeper = depth < MAX_CAUSES ? wordsOf(cause, depth + 1) : "";
  return own.includes(deeper) ? own : [own, deeper].filter(Boolean).join(": ");
}

/** Google answers a bad key with 400, and an error inside a stream has no status, so the words count too. */
export function causeOf(status: number | undefined, words: string): FailureCause {
  if (status === 401 || status === 403) return "auth";
  if (status === 429 || status === 529) return "rate-limit";
  if (status === 408 || status === 504) return "timeout";
  if (status === 413 || TOO_LONG.test(words)) return "too-large";
  if (BAD_KEY.test(words)) return "auth";
  return BUSY.test(words) ? "rate-limit" : "failed";
}
