import { causeOfStatus, causeOfText } from "../cli/failure.ts";
import type { FailureCause } from "../types.ts";

const MAX_CAUSES = 4;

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
  const byStatus = causeOfStatus(status);
  if (byStatus) return byStatus;
  if (status === 408 || status === 504 || /(?:Headers|Body) Timeout Error/.test(words)) return "timeout";
  if (status === 529 || /overloaded/i.test(words)) return "rate-limit";
  return causeOfText(words);
}
