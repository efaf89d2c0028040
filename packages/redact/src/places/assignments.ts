import type { NamedPlace, ValueForm } from "../judge/place.ts";
import { looksMachineMade } from "../judge/randomness.ts";
import { isSecretValue } from "../judge/secret-value.ts";
import { lineBefore, matchAt, matchEnd } from "../scan.ts";
import { REDACTED_MARK, type Span } from "../span.ts";
import type { SecretName } from "./cues.ts";
import { isPairedPassword, userNameLength } from "./logins.ts";
import { readValue, type Value, wholeValueSpan, withFollowingWords } from "./read-value.ts";
import { afterScheme } from "./schemes.ts";

// The end of a quoted, bracketed or bold name, perhaps a type, then the operator.
const OPERATOR =
  /(?:\\{0,3}["'`]|&quot;)?(?:\[\d{0,4}\]|\])?(?:\*\*|__)?(?:\??: ?&?(?:'static )?[A-Za-z][\w.<>[\]|? ]{0,30}?(?= = )| (?:string|String|As String|\[\]byte)(?= =))?[ \t]{0,40}(===?|!==?|=>|:{1,3}=|[?+]=|\|\|=?|\?\?=?|[:=：＝]|%3[AD]|<-)(?:\*\*(?= ))?[ \t\u3000]{0,40}/y;
// What may stand between the operator and a literal: a list, a wrapping call, a look-up with this as its fallback,
// or the type that PHP's var_dump prints.
const WRAPPER =
  /(?:\[\]byte\(|\[ ?|\s{0,40}string\(\d{1,5}\) |(?:new )?(?:Secret\w{0,9}|String(?:::from)?|Some|Buffer\.from|str|bytes|\w{0,20}\.encode|ConvertTo-SecureString )\(?|[\w.]{1,60} (?:\|\||\?\?|or|\?:) )(?=[rbuf]?["'`])|\$\{[\w.]{1,60}:-?(?![?+=-])|(?:!!(?:str|binary)|&[a-z_-]{1,40}) (?=[^\s&|=])/y;
const ODBC_BRACE = /\{(?=[^{}\s"'.]{1,99}[;=\d][^{}\s"']{0,99}\}(?:;|$))/my;
const NEXT_LINE = /([|>][-+]?)?[ \t]{0,9}\r?\n[-+]?[ \t]{0,60}(?:- )?/y;
const LINE_END = /[ \t]{0,80}(?:$|[\r\n]|\\n|#|\/\/)/y;

function classifyForm(text: string, name: SecretName, operator: RegExpExecArray, value: Value): ValueForm {
  if (value.quoted) return "quoted";
  const before = lineBefore(text, name.start, 80);
  const closesArgument =
    /[,)]/.test(text.charAt(value.end)) && /[(,] ?$|^[-+]?\s+$/.test(before) && /[a-z]/.test(name.text);
  if (/^(?:=|%3D)$/.test(operator[0])) return closesArgument ? "code" : "data";
  if (!/^[:=：＝]$/.test(operator[1] ?? "") || /\b(?:const|let|var|val|final|String)\s+$/.test(before))
    return /^=>|^%3A/.test(operator[1] ?? "") ? "inline" : "code";
  if (operator[1] === "=" && /^(?:self|this)\./.test(name.text)) return "code";
  if (/^[,;](?:$|\s*[\r\n})])/.test(text.slice(value.end, value.end + 3))) return "code";
  return matchAt(LINE_END, text, value.end) || /[，。；]/.test(text.charAt(value.end)) ? "line" : "inline";
}

/** A value on the lines below its name: a YAML block, or a line that a formatter has wrapped. */
function findBelow(text: string, name: SecretName, gap: RegExpExecArray): Span[] | undefined {
  const value = readValue(text, matchEnd(gap));
  if (text[value.next] === ":" || !matchAt(/[,;]?[ \t]{0,80}(?:$|[\r\n])/y, text, value.next))
    return undefined;
  const form = value.quoted ? "quoted" : gap[1] ? "line" : "inline";
  if (
    /^[\w.-]+=[^=]/.test(value.text) ||
    !isSecretValue(value.text, { name: name.text, kind: name.kind, form })
  )
    return undefined;
  const span = wholeValueSpan(text, value);
  const indent = gap[0].slice(gap[0].indexOf("\n"));
  while (gap[1] && text.startsWith(indent, span.end + (text[span.end] === "\r" ? 1 : 0))) {
    const line = matchAt(/\r?\n[-+]?[ \t]+[^\s:]+(?![^\r\n])/y, text, span.end);
    if (!line) break;
    span.end = matchEnd(line);
  }
  return [span];
}

/** The further items of `KEYS=["a", "b"]`, and the new value in a plan's `"a" -> "b"`. */
function withFurtherValues(text: string, first: Value, place: NamedPlace): Span[] {
  const spans = isSecretValue(first.text, place) ? [wholeValueSpan(text, first)] : [];
  for (let item = first; item.quoted; ) {
    const joint = matchAt(/(?:,\s{0,40}| (->|=>|→) )(?=["'])/y, text, item.next);
    if (!joint) break;
    item = readValue(text, matchEnd(joint));
    if (
      !(joint[1] ? isSecretValue(item.text, place) : spans.length > 0 && looksMachineMade(item.text)) ||
      text[item.next] === ":"
    )
      break;
    spans.push(wholeValueSpan(text, item));
  }
  return spans;
}

function sliceValue(value: Value, skipped: number, text: string): Value {
  const start = value.start + skipped;
  return { ...value, start, text, end: start + text.length, next: start + text.length };
}

/** The literal that `operator` assigns. */
function readAssigned(text: string, name: SecretName, operator: RegExpExecArray): Value {
  const at = matchEnd(operator);
  const wrapper = matchAt(WRAPPER, text, at) ?? (operator[0] === "=" ? matchAt(ODBC_BRACE, text, at) : null);
  const value = readValue(text, matchEnd(wrapper ?? operator));
  if (value.quoted) return value;
  // In "${DB_PASSWORD:-fallback}" the name is inside the braces.
  if (wrapper?.[0].includes("{") || text.startsWith("${", name.start - 2)) return withinBraces(text, value);
  // In a query, a key ends at the fragment. A password may hold a "#" that was not escaped.
  const key =
    name.kind === "token" && /[?&]/.test(text.charAt(name.start - 1))
      ? /^[^#]{14,300}(?=#[a-z/][\w/-]*$)/.exec(value.text)?.[0]
      : undefined;
  if (key) return sliceValue(value, 0, key);
  // In a query inside a query, the "&" is escaped as the "=" is.
  const nested = operator[0] === "%3D" ? /^.+?(?=%26[\w.-]{1,40}%3D)/.exec(value.text)?.[0] : undefined;
  if (nested) return sliceValue(value, 0, nested);
  // Go prints a header as `Name:[value]`.
  const listed = operator[0] === ":" ? /^\[([^[\]]{16,300})\]+$/.exec(value.text)?.[1] : undefined;
  if (listed) return sliceValue(value, 1, listed);
  // Between two semicolons of a connection string, a password may hold spaces and commas.
  const field =
    text[name.start - 1] === ";" && operator[0] === "="
      ? matchAt(/[^;\r\n"'=]{1,80}(?=;[\w ]{1,30}=)/y, text, at)
      : null;
  return field
    ? { start: at, end: matchEnd(field), text: field[0], quoted: true, next: matchEnd(field) }
    : value;
}

/** Whether the quotes hold code: `"Password: " + input`, or a template's `:token="…"`. */
function quotesCode(text: string, name: SecretName, value: Value): boolean {
  if (!value.quoted) return /^[\w:.-]{1,40}="/.test(value.text);
  if (looksMachineMade(value.text)) return false;
  return (
    /^[\s,)+;]|\s$/.test(value.text) || (/[#:@]/.test(text.charAt(name.start - 1)) && text[name.end] === "=")
  );
}

/** The value with the words after it, where they may all be one passphrase. */
function passphraseAt(text: string, name: SecretName, value: Value, form: ValueForm): Value | undefined {
  const isPhrase = /mnemonic|phrase/i.test(name.text);
  const words = isPhrase || name.kind === "password" ? withFollowingWords(text, value) : undefined;
  if (!words || form !== "data") return words;
  // After NAME=value in a shell, the next word is a command, unless the quotes of "NAME=a b c" hold one setting.
  if (/\d/.test(value.text)) return undefined;
  const quote = /(?<!-c |": )["']$/.exec(lineBefore(text, name.start, 4))?.[0];
  return text[words.end] === quote || (isPhrase && matchAt(LINE_END, text, words.end)) ? words : undefined;
}

function judgeAssigned(text: string, name: SecretName, value: Value, form: ValueForm): Span[] | undefined {
  const user = userNameLength(text, value.start, name);
  const paired = user > 0 && readValue(text, value.start + user);
  if (paired && isPairedPassword(paired.text)) return [wholeValueSpan(text, paired)];
  const place = { name: name.text, kind: name.kind, form };
  const words = passphraseAt(text, name, value, form);
  if (words && isSecretValue(words.text, { ...place, form: "line" })) return [words];
  const spans = withFurtherValues(text, value, place);
  return spans.length > 0 ? spans : undefined;
}

/**
 * The secret assigned to a name, in env, YAML, JSON, TOML, a header, a query, a connection string or code.
 * Nothing found is an empty list when the text is plainly code, and `undefined` when it may be a sentence.
 */
export function findAssigned(text: string, name: SecretName): Span[] | undefined {
  const operator = matchAt(OPERATOR, text, name.end);
  if (!operator) return undefined;
  // In `https://x-access-token:…@host` the name is a user, and the URL rule knows where its password ends.
  if (operator[0] === ":" && text.endsWith("://", name.start)) return [];
  // An ARN ends in the name of a secret.
  if (operator[0] === ":" && /arn:\S*:$/.test(lineBefore(text, name.start, 80))) return [];
  const nothing = /^[:：]/.test(operator[0]) ? undefined : [];
  const gap = matchAt(WRAPPER, text, matchEnd(operator))
    ? null
    : matchAt(NEXT_LINE, text, matchEnd(operator));
  if (gap) return operator[0] === "=" ? [] : (findBelow(text, name, gap) ?? nothing);
  const value = readAssigned(text, name, operator);
  if (value.text === REDACTED_MARK) return value.start === matchEnd(operator) ? nothing : [];
  const credential = afterScheme(text, value);
  if (credential) return credential;
  const compares = /^[=!]=|^\|\||^\?\?/.test(operator[1] ?? "");
  if (quotesCode(text, name, value) || (compares && !value.quoted)) return [];
  return (
    judgeAssigned(text, name, value, classifyForm(text, name, operator, value)) ??
    (value.quoted ? [] : nothing)
  );
}

function withinBraces(text: string, value: Value): Value {
  const start = value.start + (value.text.startsWith("-") ? 1 : 0);
  const inner = matchAt(/(?![?+])[^}\s]{0,300}(?=\})/y, text, start)?.[0] ?? "";
  return { start, end: start + inner.length, text: inner, quoted: true, next: start + inner.length };
}
