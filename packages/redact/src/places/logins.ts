import { isHex } from "../judge/randomness.ts";
import { isSecret, looksChosen } from "../judge/verdict.ts";
import { eachMatch, endOf, includesAny } from "../scan.ts";
import type { Span } from "../span.ts";
import { readValue, wholeOf } from "./read-value.ts";

const HINTS = [
  "login",
  "log in",
  "logs in",
  "logged in",
  "logging in",
  "sign in",
  "cred",
  "account",
  "user",
  "auth",
  "账",
  "帐",
  "用户",
  "登录",
];
const LOGIN =
  /\b(?:log(?:s|ged|ging)? ?in|sign in|cred(?:ential)?s?|account|user(?:name)? ?(?:\/|and|:) ?pass(?:word)?|basic auth|test user)\b|[账帐][号户密]|用户名|登录/gi;
// Then a few words, a user name, and a slash or colon.
const USER =
  /^(?![:.(]\S)(?:[^\n.;。/]{0,40}?(?:\b(?:with|as|is|are|was|were|to|using|use)|[:：=(（是为用码号]))? ?[`"']?[A-Za-z][\w.@+-]{1,40}(?:[`"']? \/ |[/:]| and password )(?!\/)/;

/** The password in "log in with admin / hunter2" or 账号密码 admin/123456. */
export function findInLogins(text: string, lowerCase: string): Span[] {
  const spans: Span[] = [];
  if (
    !includesAny(text, ["/", ":"]) ||
    (!text.includes(" ") && !/[^ -~]/.test(text)) ||
    !includesAny(lowerCase, HINTS)
  )
    return spans;
  eachMatch(LOGIN, text, (login) => {
    const user = USER.exec(text.slice(endOf(login), endOf(login) + 100));
    if (!user) return undefined;
    const value = readValue(text, endOf(login) + user[0].length);
    const isName =
      /[/:=(]|^[a-z\d]+(?:[-_.][a-z\d]+)+$|^\d{1,5}$|#\d+$/.test(value.text) || isHex(value.text);
    if (isName || !looksChosen(value.text)) return undefined;
    if (!isSecret(value.text, { name: "password", kind: "password", form: "inline" })) return undefined;
    const span = wholeOf(text, value);
    spans.push(span);
    return span.end;
  });
  return spans;
}
