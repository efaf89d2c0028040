import { causeOfStatus, causeOfText } from "../failure-cause.ts";
import type { FailureCause } from "../types.ts";

const MAX_CAUSES = 4;

/** An error's words and its causes'. What a server sends in the middle of a stream is a plain object. */
export function errorText(error: unknown, depth = 0): string {
  if (typeof error !== "object" || error === null) return String(error ?? "");
  const { message, cause, code, type }: Record<string, unknown> = Object(error);
  const own = [type, message || code].filter((part) => part && typeof part === "string").join(": ");
  const deeper = depth < MAX_CAUSES ? errorText(cause, depth + 1) : "";
  return own.includes(deeper) ? own : [own, deeper].filter(Boolean).join(": ");
}

/** Google answers a bad key with 400, and an error inside a stream has no status, so the words count too. */
export function causeOfHttpError(status: number | undefined, words: string): FailureCause {
  const byStatus = causeOfStatus(status);
  if (byStatus) return byStatus;
  if (status === 408 || status === 504 || /(?:Headers|Body) Timeout Error/.test(words)) return "timeout";
  if (status === 529 || /overloaded/i.test(words)) return "rate-limit";
  return causeOfText(words);
}

/** How long a server asks to be left alone, in milliseconds. OpenAI's `retry-after-ms` is the more exact. */
export function retryAfterMs(headers: Record<string, string> = {}, now = Date.now()): number | undefined {
  const { "retry-after-ms": exact = "", "retry-after": given = "", date = "" } = headers;
  const number = /^\d+(\.\d+)?$/;
  if (number.test(exact)) return Math.ceil(Math.min(Number(exact), Number.MAX_SAFE_INTEGER));
  if (number.test(given)) return Math.ceil(Math.min(Number(given) * 1000, Number.MAX_SAFE_INTEGER));
  // From the server's own clock, since ours may differ.
  const wait = httpDate(given) - (httpDate(date) || now);
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

/** Each of HTTP's three forms opens with the weekday and is in GMT, though one does not say so. */
function httpDate(text: string): number {
  return /^[A-Z][a-z]{2}/.test(text) ? Date.parse(text.replace(/( GMT)?$/, " GMT")) : Number.NaN;
}
