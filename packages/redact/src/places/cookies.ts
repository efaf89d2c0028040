import { isHarmlessValue } from "../judge/harmless.ts";
import { looksMachineMade } from "../judge/randomness.ts";
import { looksLikePassword } from "../judge/secret-value.ts";
import { eachMatch, includesAny, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";

const HEADER = /(?:cookies?\\?["'`\]]{0,2} ?[:=,：] ?|--cookie[ =]| -b )\[?\\?["'`]?/gi;
const PAIR = /([\w.$%-]{1,80})=("?)([^\s;"'`\\,\u3000-\uffef]*)\2(; ?)?/y;
const ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite|priority|_ga\w*|_gid)$/i;
const SESSION = /sess|sid$|auth|token|jwt|csrf|xsrf|remember|login|identity/i;
const SESSION_COOKIE =
  /\b(?:connect\.sid|[\w.-]{1,40}_session|session(?:_?id)?|remember_\w{1,20}|ASP\.NET_SessionId|\.ASPXAUTH)=([\w%.:+/=-]{16}[\w%.:+/=-]*)/gi;

/** The values of cookies that may hold a session. Preferences such as `theme=dark` stay. */
export function findInCookies(text: string, lowerCase: string): Span[] {
  const spans: Span[] = [];
  const add = (end: number, value: string): void => {
    const trimmed = value.replace(/[.)]$/, "");
    if (!isHarmlessValue(trimmed))
      spans.push({ start: end - value.length, end: end - value.length + trimmed.length });
  };
  if (!text.includes("=")) return spans;
  if (includesAny(lowerCase, ["cookie", "curl"])) {
    eachMatch(HEADER, text, (header) => {
      let at = matchEnd(header);
      for (let pair = matchAt(PAIR, text, at); pair; pair = pair[4] ? matchAt(PAIR, text, at) : null) {
        const [, name = "", quote = "", value = "", separator = ""] = pair;
        at = matchEnd(pair);
        const secret =
          looksMachineMade(value) || (SESSION.test(name) && looksLikePassword(value.slice(0, 100)));
        if (secret && !ATTRIBUTE.test(name)) add(at - separator.length - quote.length, value);
      }
      return at;
    });
  }
  if (includesAny(lowerCase, ["session", ".sid=", "remember_", "aspxauth"])) {
    eachMatch(SESSION_COOKIE, text, (match) => {
      const value = match[1] ?? "";
      // Outside a Cookie header, a session's UUID is an id in a log.
      if (looksMachineMade(value) && !/^[\da-f]{8}-[\da-f]{4}-/i.test(value)) add(matchEnd(match), value);
      return undefined;
    });
  }
  return spans;
}
