import { isGenerated, isHex } from "../judge/randomness.ts";
import { isSecret, looksChosen } from "../judge/verdict.ts";
import { eachMatch, endOf, includesAny, lineBefore, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";
import type { Name } from "./named.ts";
import { readValue, wholeOf } from "./read-value.ts";

// biome-ignore format: a list of words
const HINTS = ["login", "log in", "logs in", "logged in", "logging in", "sign in", "signed in", "cred", "account", "/pass", ":pass", "and pass", "/ pass", "basic auth", "test user", "账", "帐", "用户名", "登录"];
const LOGIN =
  /\b(?:log(?:s|ged|ging)? ?in|sign(?:ed)? in|cred(?:ential)?s?|account|user(?:name)? ?(?:\/|and|:) ?pass(?:word)?|basic auth|test user)\b|[账帐][号户密]|用户名|登录/g;
// A few words, a user name, and a slash or colon.
const USER =
  /^(?![:.(]\S)(?:[^\n.;。/]{0,40}?(?:\b(?:with|as|is|are|was|were|to|using|use)|[:：=(（是为用码号]))? ?[`"']?[A-Za-z][\w.@+-]{1,40}(?:[`"']? \/ |[/:])(?!\/)|^ (?:with|as|using) [\w.@+-]{2,40} and /;

/** The length of "admin:" where the name promises a user and a password, as `BASIC_AUTH` and 账号密码 do. */
export function userNameLength(text: string, at: number, name: Name): number {
  const isPair =
    /(?:auth|creds|credentials?|userpass|userpwd)$/i.test(name.text) ||
    /(?:[账帐][号户]|用户名)[/和]?$|user(?:name)?(?:\/| and )$/i.test(lineBefore(text, name.start, 16));
  const user = isPair ? matchAt(/[A-Za-z][\w.@-]{1,30}[:/](?![/\s])/y, text, at)?.[0] : undefined;
  return user && !isGenerated(readValue(text, at).text, 32) ? user.length : 0;
}

/** Whether what follows a user name and a slash or colon is a password, and not a path, a scope or a tag. */
export function isPairedPassword(value: string): boolean {
  const isName =
    /[/:=(]|^[a-z\d]+(?:[-.][a-z\d]+)+$|^[a-z]+_[a-z]|^\d{1,5}$|^[a-z]+#\d{1,2}$/.test(value) || isHex(value);
  return (
    !isName && looksChosen(value) && isSecret(value, { name: "password", kind: "password", form: "inline" })
  );
}

/** "Log in with …" and "use … to log in" name no user, and are also said of products such as Office365. */
const ALONE =
  /\b(?:(?:log(?:ged)?|sign(?:ed)?) ?in (?:with|using) |us(?:e|ed|ing) (?=\S{6,80} to (?:log|sign) ?in\b))/g;

function findAlone(text: string, lowerCase: string, spans: Span[]): void {
  eachMatch(ALONE, lowerCase, (lead) => {
    const value = readValue(text, endOf(lead));
    const standsOut = /(?!365|360)\d{3}|[!#$%^&*]/.test(value.text) || isGenerated(value.text);
    const isUser = matchAt(/ (?:\/|and )/y, text, value.next);
    if (standsOut && !isUser && isPairedPassword(value.text)) spans.push(wholeOf(text, value));
    return value.end;
  });
}

/** The password in "log in with admin / hunter2" or 账号 admin/123456. */
export function findInLogins(text: string, lowerCase: string): Span[] {
  const spans: Span[] = [];
  if (!includesAny(lowerCase, HINTS)) return spans;
  eachMatch(LOGIN, lowerCase, (login) => {
    const user = USER.exec(text.slice(endOf(login), endOf(login) + 100));
    const value = user && readValue(text, endOf(login) + user[0].length);
    if (!value || !isPairedPassword(value.text)) return undefined;
    const span = wholeOf(text, value);
    spans.push(span);
    return span.end;
  });
  findAlone(text, lowerCase, spans);
  return spans;
}
