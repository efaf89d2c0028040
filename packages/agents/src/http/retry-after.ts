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
