import { createHash, createHmac, timingSafeEqual } from "node:crypto";

const COOKIE = "whytrail_access";
/** The longest that browsers keep a cookie. */
const COOKIE_SECONDS = 400 * 24 * 60 * 60;
// Any port is allowed, so that a forwarded one works. Checking the host's name is what stops DNS rebinding.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

export type Refusal = "foreign-host" | "signed-out" | "foreign-origin";

export interface RequestFacts {
  host: string | null | undefined;
  origin: string | null | undefined;
  cookie: string | null | undefined;
  writes: boolean;
}

export function whyDenied(
  { host, origin, cookie, writes }: RequestFacts,
  token: string,
): Refusal | undefined {
  if (!host || !LOOPBACK_HOST.test(host)) return "foreign-host";
  if (!hasAccessCookie(cookie ?? "", token)) return "signed-out";
  // SameSite ignores the port, so a page on another loopback port does send the cookie.
  if (writes && origin !== `http://${host.toLowerCase()}`) return "foreign-origin";
  return undefined;
}

/** Lax, because a link opened from a terminal, an editor or a chat must arrive signed in. */
export function accessCookie(token: string): string {
  return `${COOKIE}=${cookieValue(token)}; Path=/; Max-Age=${COOKIE_SECONDS}; HttpOnly; SameSite=Lax`;
}

/** Compares in constant time, whatever the lengths. */
export function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

function cookieValue(token: string): string {
  return createHmac("sha256", token).update(COOKIE).digest("base64url");
}

function hasAccessCookie(header: string, token: string): boolean {
  const expected = `${COOKIE}=${cookieValue(token)}`;
  return header.split(";").some((pair) => sameSecret(pair.trim(), expected));
}
