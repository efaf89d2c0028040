import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { accessCookie, type Refusal, sameSecret, whyDenied } from "./access.ts";
import { contentSecurityPolicy, SECURITY_HEADERS } from "./headers.ts";
import { REFUSALS, refusalPage, refusalText } from "./refusal-page.ts";
import type { Tickets } from "./tickets.ts";

export interface Keys {
  token: string;
  tickets: Tickets;
}

/** Every request passes here before Next sees it. Answers and returns false unless it may go on. */
export function admitRequest(
  request: IncomingMessage,
  response: ServerResponse,
  { token, tickets }: Keys,
): boolean {
  const nonce = randomBytes(16).toString("base64");
  const policy = contentSecurityPolicy(nonce);
  response.setHeader("Content-Security-Policy", policy);
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);

  const { host, origin, cookie } = request.headers;
  const writes = request.method !== "GET" && request.method !== "HEAD";
  // A target that is a whole URL names a host of its own.
  const refusal = request.url?.startsWith("/")
    ? whyDenied({ host, origin, cookie, writes }, token)
    : "foreign-host";

  if (refusal !== "foreign-host" && !writes) {
    const url = new URL(`http://127.0.0.1${request.url}`);
    const given = url.searchParams.get("token");
    if (given !== null && (sameSecret(given, token) || tickets.redeem(given) || !refusal)) {
      signIn(response, url, token);
      return false;
    }
  }
  if (refusal) {
    refuse(request, response, refusal, nonce);
    return false;
  }

  // Next reads the nonce for its scripts from the request, and would trust a proxy that is not there.
  request.headers["content-security-policy"] = policy;
  for (const name of Object.keys(request.headers)) {
    if (name.startsWith("x-forwarded-")) delete request.headers[name];
  }
  return true;
}

/** Sets the cookie, and takes the token out of the address bar. */
function signIn(response: ServerResponse, url: URL, token: string): void {
  url.searchParams.delete("token");
  // A path that starts with two slashes would lead to another site.
  const location = url.pathname.replace(/^\/+/, "/") + url.search;
  response.writeHead(303, {
    Location: location,
    "Set-Cookie": accessCookie(token),
    "Cache-Control": "no-store",
  });
  response.end();
}

function refuse(request: IncomingMessage, response: ServerResponse, refusal: Refusal, nonce: string): void {
  const asPage = request.headers.accept?.includes("text/html");
  response.writeHead(REFUSALS[refusal].status, {
    "Content-Type": `${asPage ? "text/html" : "text/plain"}; charset=utf-8`,
    "Cache-Control": "no-store",
  });
  response.end(asPage ? refusalPage(refusal, nonce) : `${refusalText(refusal)}\n`);
}
