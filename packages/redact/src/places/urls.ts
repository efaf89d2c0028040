import { isHarmlessValue } from "../judge/harmless.ts";
import { isHex, isScrambled, looksMachineMade, oddness } from "../judge/randomness.ts";
import { eachMatch, hasAnyOf, includesAny, lineBefore, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import { isPairedPassword } from "./logins.ts";

const PLACEHOLDER =
  /^(?:(?:my|the|db|your)?[-_]?(?:pass(?:word|wd)?|pwd?|secret|token|api[-_]?key|pat)|x-oauth-basic|x|p|port|密码)$/i;
const HOST = /^(?:[\w${<%][\w.${}<>%-]*|\[[\da-f:]+\]|(?=\/))(?:$|[:/?#,;.)\]'"(\\*])/i;

/** Whether a value that stands where only a password can is a real one. */
export function isRealPassword(value: string): boolean {
  return value !== "" && !PLACEHOLDER.test(value) && !isHarmlessValue(value.replace(/^\/|\//g, "+"));
}

/** The `@` that ends the user info. A password may hold `@`, `/` and `#` unescaped, and so may the path. */
function endOfUserInfo(url: string, colon: number): number {
  let end = -1;
  for (let at = url.indexOf("@", colon); at >= 0; at = url.indexOf("@", at + 1)) {
    const host = HOST.exec(url.slice(at + 1, at + 260))?.[0];
    if (host === undefined) continue;
    end = at;
    if (
      /(?:\.[a-z]{2,20}|localhost|\.\d{1,3})[/?,]$/.test(host) ||
      /^[\w.-]+:\d+[/?,]/.test(url.slice(at + 1, at + 260))
    )
      break;
  }
  return end;
}

function findUserInfo(url: string): Span | undefined {
  const user = /^[^:/?#[\]]*/.exec(url)?.[0] ?? "";
  const alone = user.includes("@") ? user.slice(0, user.indexOf("@")) : "";
  // A token alone, as code hosts and Sentry take it.
  if (looksMachineMade(alone) && !isHarmlessValue(alone) && !/[.%]/.test(alone.replace(/%[\dA-F]{2}/g, "")))
    return { start: 0, end: alone.length };
  if (url[user.length] !== ":") return undefined;
  const rest = url.slice(user.length + 1);
  const isPort =
    /^(?:\d{1,5}|\$\{?\w+\}?|port)(?:[/?,;]|$)/i.test(rest) ||
    (alone !== "" && /^[\w.-]+\/[\w./-]+@/.test(rest));
  const end = isPort ? -1 : endOfUserInfo(url, user.length);
  if (end < 0) return undefined;
  const password = url.slice(user.length + 1, end);
  if (isRealPassword(password)) return { start: user.length + 1, end };
  return looksMachineMade(user, 20) && !isHarmlessValue(user) ? { start: 0, end: user.length } : undefined;
}

/** Parameters whose names say too little outside a URL. */
const QUERY =
  /(?:[?&;](?:amp;)?|, (?=Signature=))(sig|sign|signature|X-(?:Amz|Goog|Oss)-Signature|q-signature|oauth_signature|code|key|ak|appid|hmac|ticket|session|sid)=([\w%+/=.~-]+)/gi;

/** Connection strings without a scheme: Go's MySQL driver, Oracle's thin driver and SQL*Plus. */
const DSN =
  /(?:\b[\w.-]{1,40}:(?=[^\s]{1,100}@(?:tcp|unix)\()|(?:oracle:(?:thin|oci):|\b(?:sqlplus|expdp|impdp|rman target)(?: -\w{1,9})? )\w{1,40}\/)([^\s]{1,100}(?=@)|[^\s@"'`]{1,100})/g;

/** `user:password@host` without a scheme, as proxies are often written. */
function findBareUserInfo(text: string, spans: Span[]): void {
  eachMatch(
    /(?<![^\s"'`=(])(?!mailto|npm|sips?|xmpp|acct)[A-Za-z][\w.-]{0,40}:([^\s/:]{5,80})@(?=[\w-]{1,63}(?:\.[\w-]{1,63}){0,6}:\d|(?:\d{1,3}\.){3}\d)/g,
    text,
    (match) => {
      const password = match[1] ?? "";
      if (isPairedPassword(password))
        spans.push({ start: matchEnd(match) - 1 - password.length, end: matchEnd(match) - 1 });
      return undefined;
    },
  );
}

/** A link that signs its reader in, or sets a password: a word says what for, and the token follows in the path. */
function findOneTimeLinks(text: string, spans: Span[]): void {
  eachMatch(
    /\/(?:(?:password|account|email)[_-]?)?(?:reset|magic|invit(?:e|ation)s?|verify|confirm|activate)(?:[_-](?:password|link|email|account|confirm))?\/(?:[A-Z\d][\w-]{0,11}\/)?([\w-]{20,})(?![\w-]|\.[a-z]|\/\w)/g,
    text,
    (match) => {
      const token = match[1] ?? "";
      const isId = isHex(token) && token.includes("-") && !/reset|magic/.test(match[0]);
      if (looksMachineMade(token) && !isId && !isHarmlessValue(token))
        spans.push({ start: matchEnd(match) - token.length, end: matchEnd(match) });
      return undefined;
    },
  );
}

const LINK_HINTS = ["reset", "magic", "invit", "verify", "confirm", "activate"];
const mayHoldDsn = hasAnyOf(() => ["@tcp(", "@unix(", "oracle:", "sqlplus", "pdp ", "rman "]);

export function findInUrls(text: string, lowerCase: string): Span[] {
  const spans: Span[] = [];
  if (text.includes("@") && includesAny(text, ["://", ":\\/\\/"])) {
    eachMatch(/:(?:\/\/|\\\/\\\/)(?=([^\s"`\u3000-\u303f\uff00-\uffef]{3,400}))/g, text, (match) => {
      const url = (match[1] ?? "").split("://", 1)[0] ?? "";
      const found = findUserInfo(url);
      if (found) spans.push({ start: matchEnd(match) + found.start, end: matchEnd(match) + found.end });
      return undefined;
    });
    // Tokens longer than the look-ahead above, as CodeArtifact and Azure issue them.
    eachMatch(/:\/\/[\w.%-]{0,80}:([\w.%+=~-]{300}[\w.%+=~-]*)@/g, text, (match) => {
      spans.push({ start: matchEnd(match) - 1 - (match[1] ?? "").length, end: matchEnd(match) - 1 });
      return undefined;
    });
  }
  if (text.includes("@") && /:[^\s/:]{5,80}@/.test(text)) findBareUserInfo(text, spans);
  if (includesAny(text, ["://", "GET /", "POST /"]) && includesAny(text, LINK_HINTS))
    findOneTimeLinks(text, spans);
  if (text.includes("=") && /(?:[?&;]|, )[\w-]{2,16}=[^\s&]{8}/.test(text)) {
    eachMatch(QUERY, text, (match) => {
      const value = (match[2] ?? "").replace(/\.$/, "");
      const start = matchEnd(match) - (match[2] ?? "").length;
      const isId =
        /^(?:session|sid|ticket|appid)$/i.test(match[1] ?? "") &&
        (/^wx/.test(value) || (isHex(value) && value.includes("-")));
      const isShortKey =
        match[1] === "key" && isScrambled(value) && (/\d/.test(value) || oddness(value) > 0.5);
      if ((looksMachineMade(value) || isShortKey) && !isId && !isHarmlessValue(value))
        spans.push({ start, end: start + value.length });
      return undefined;
    });
  }
  if (mayHoldDsn(lowerCase)) {
    eachMatch(DSN, text, (match) => {
      const password = match[1] ?? "";
      const start = matchEnd(match) - password.length;
      const inUrl =
        password.startsWith("//") ||
        (/^\w+:/.test(password) && /^(?:dsn|mysql)\W$/i.test(lineBefore(text, start, 6)));
      if (!inUrl && isRealPassword(password)) spans.push({ start, end: matchEnd(match) });
      return inUrl ? start : undefined;
    });
  }
  return spans;
}
