import { isHex, looksMachineMade } from "../judge/randomness.ts";
import { isSecretValue, looksLikePassword } from "../judge/secret-value.ts";
import { eachMatch, includesAny, lineBefore, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import type { Cue, SecretName } from "./cues.ts";
import { readValue, wholeValueSpan } from "./read-value.ts";

// A few words, a user name, and a slash or colon. The cue itself may be the user: "root / …".
const USER =
  /^(?![:.(]\S)(?:[^\n.;。/]{0,40}?(?:\b(?:with|as|is|are|was|were|to|using|use)|[:：=(（是为用码号は]))? ?[`"']?[A-Za-z][\w.@+-]{1,40}(?:[`"']? \/ |[/:])(?!\/)|^ (?:with|as|using) [\w.@+-]{2,40} and |^ \/ /;

/** A public key, a digest and a link to an issue have slashes too. */
const NOT_A_LOGIN = /^ssh[-2]|sha\d|\b(?:issues|pulls?)\/$|[A-Za-z\d+]{20}/i;

/** The length of "admin:" where the name promises a user and a password, as `BASIC_AUTH` and 账号密码 do. */
export function userNameLength(text: string, at: number, name: SecretName): number {
  const isPair =
    /(?:auth|creds|credentials?|userpass|userpwd)$/i.test(name.text) ||
    /(?:[账帐][号户]|用户名)[/和]?$|user(?:name)?(?:\/| and )$/i.test(lineBefore(text, name.start, 16));
  const user = isPair ? matchAt(/[A-Za-z][\w.@-]{1,30}[:/](?![/\s])/y, text, at)?.[0] : undefined;
  return user && !looksMachineMade(readValue(text, at).text, 32) ? user.length : 0;
}

/** Whether what follows a user name and a slash or colon is a password, and not a path, a scope or a tag. */
export function isPairedPassword(value: string): boolean {
  const isName =
    /[/:=(]|^[a-z\d]+(?:[-.][a-z\d]+)+$|^[a-z]+_[a-z]|^\d{1,5}$|^[a-z]+#\d{1,2}$/.test(value) || isHex(value);
  return (
    !isName &&
    looksLikePassword(value) &&
    isSecretValue(value, { name: "password", kind: "password", form: "inline" })
  );
}

/** An email address needs no word to say that it is a user: `qa@acme.test / hunter2`. */
export function findAfterAddress(text: string): Span[] {
  const spans: Span[] = [];
  if (!text.includes("@") || !includesAny(text, [":", " / "])) return spans;
  eachMatch(/@[\w.-]{1,80}\.[a-z]{2,12}(?::| \/ )(?=[A-Za-z])/g, text, (address) => {
    const value = readValue(text, matchEnd(address));
    if (isPairedPassword(value.text) && !/[@~]\D*$|\.[a-z]{2,5}$/.test(value.text))
      spans.push(wholeValueSpan(text, value));
    return value.end;
  });
  return spans;
}

/** The password in "log in with admin / hunter2" or 账号 admin/123456. */
export function findInLogins(text: string, cues: readonly Cue[]): Span[] {
  return cues.flatMap((cue) => {
    const takesPair = cue.kind === "login" || /^(?:cred|auth$)/i.test(cue.text);
    const rest = takesPair ? text.slice(cue.end, cue.end + 100) : "";
    const user = includesAny(rest, ["/", ":", " and "]) && USER.exec(rest);
    const value = user && !NOT_A_LOGIN.test(cue.text + user[0]) && readValue(text, cue.end + user[0].length);
    // "Admin" and "ssh" are said of much else, so it takes more to follow them.
    const isSure =
      value &&
      (/log|sign|cred|auth|account|u\/p|[^ -~]/i.test(cue.text) || !/^[a-z]+\d{1,2}$/.test(value.text));
    return isSure && isPairedPassword(value.text) ? wholeValueSpan(text, value) : [];
  });
}
