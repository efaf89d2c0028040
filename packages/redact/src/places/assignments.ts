import { isGenerated } from "../judge/randomness.ts";
import { type Form, isSecret } from "../judge/verdict.ts";
import { endOf, lineBefore, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";
import type { Name } from "./named.ts";
import { readValue, type Value, wholeOf, withFollowingWords } from "./read-value.ts";

// The end of a quoted, bracketed or bold name, perhaps a type, then the operator.
const OPERATOR =
  /(?:\\{0,3}["'`]|&quot;)?(?:\[\d{0,4}\]|\])?(?:\*\*|__)?(?:\??: ?&?(?:'static )?[A-Za-z][\w.<>[\]|? ]{0,30}?(?= = )| (?:string|String|As String|\[\]byte)(?= =))?[ \t]{0,40}(===?|!==?|=>|:=|[?+]=|\|\|=?|\?\?=?|[:=：＝]|%3[AD]|<-)(?:\*\*(?= ))?[ \t\u3000]{0,40}/y;
const SCHEME =
  /(?:Bearer|Basic|Token|Bot|Api-?Key|Key|SSWS|Negotiate|NTLM|OAuth|JWT|DPoP|Splunk|GenieKey|Client-ID|[A-Z][a-z]+-[\w-]{2,24})(?: {1,3}|%20)(?=[^\s=])/iy;
// What may stand between the operator and a literal: a list, a wrapping call, a look-up with this as its fallback.
const WRAPPER =
  /(?:\[\]byte\(|\[ ?|(?:new )?(?:Secret\w{0,9}|String(?:::from)?|Some|Buffer\.from|str|bytes|\w{0,20}\.encode|ConvertTo-SecureString )\(?|[\w.]{1,60} (?:\|\||\?\?|or|\?:) )(?=[rbuf]?["'`])|\$\{[\w.]{1,60}:-?(?![?+=-])/y;
const NEXT_LINE = /([|>][-+]?)?[ \t]{0,9}\r?\n[-+]?[ \t]{0,60}(?:- )?/y;
const LINE_END = /[ \t]{0,80}(?:$|[\r\n]|\\n|#|\/\/)/y;

function formOf(text: string, name: Name, operator: RegExpExecArray, value: Value): Form {
  if (value.quoted) return "quoted";
  const before = lineBefore(text, name.start, 80);
  const closesArgument =
    /[,)]/.test(text.charAt(value.end)) && /[(,] ?$|^[-+]?\s+$/.test(before) && /[a-z]/.test(name.text);
  if (/^(?:=|%3D)$/.test(operator[0])) return closesArgument ? "inline" : "data";
  if (!/^[:=：＝]$/.test(operator[1] ?? "") || /\b(?:const|let|var|val|final|String)\s+$/.test(before))
    return "inline";
  if (operator[1] === "=" && /^(?:self|this)\./.test(name.text)) return "inline";
  return matchAt(LINE_END, text, value.end) || /[，。；]/.test(text.charAt(value.end)) ? "line" : "inline";
}

/** A value on the lines below its name: a YAML block, or a line that a formatter has wrapped. */
function findBelow(text: string, name: Name, gap: RegExpExecArray): Span[] | undefined {
  const value = readValue(text, endOf(gap));
  if (text[value.next] === ":" || !matchAt(/[,;]?[ \t]{0,80}(?:$|[\r\n])/y, text, value.next))
    return undefined;
  const form = value.quoted ? "quoted" : gap[1] ? "line" : "inline";
  if (/^[\w.-]+=[^=]/.test(value.text) || !isSecret(value.text, { name: name.text, kind: name.kind, form }))
    return undefined;
  const span = wholeOf(text, value);
  const indent = gap[0].slice(gap[0].indexOf("\n"));
  while (gap[1] && text.startsWith(indent, span.end + (text[span.end] === "\r" ? 1 : 0))) {
    const line = matchAt(/\r?\n[-+]?[ \t]+[^\s:]+(?![^\r\n])/y, text, span.end);
    if (!line) break;
    span.end = endOf(line);
  }
  return [span];
}

/** The credential after `Bearer` or `Basic`, where the value starts with such a scheme. */
export function afterScheme(text: string, value: Value): Span[] | undefined {
  const scheme = matchAt(SCHEME, text, value.start);
  if (!scheme) return undefined;
  const credential = readValue(text, endOf(scheme));
  const encoded =
    /^basic/i.test(scheme[0]) &&
    /^[A-Za-z\d+/]{7,300}=?=?$/.test(credential.text) &&
    /.[A-Z]/.test(credential.text) &&
    credential.text.length % 4 === 0 &&
    !/^[A-Z]+$/.test(credential.text);
  if (/^[A-Za-z_]+=[^=]/.test(credential.text)) return undefined;
  const secret = encoded || isSecret(credential.text, { name: "token", kind: "token", form: "data" });
  return secret ? [wholeOf(text, credential)] : undefined;
}

/** The further items of `KEYS=["a", "b"]`. */
function withListItems(text: string, first: Value): Span[] {
  const spans = [wholeOf(text, first)];
  for (let item = first; item.quoted; ) {
    const comma = matchAt(/,\s{0,40}(?=["'])/y, text, item.next);
    if (!comma) break;
    item = readValue(text, endOf(comma));
    if (!isGenerated(item.text) || text[item.next] === ":") break;
    spans.push(wholeOf(text, item));
  }
  return spans;
}

/**
 * The secret assigned to a name, in env, YAML, JSON, TOML, a header, a query, a connection string or code.
 * Nothing found is an empty list when the text is plainly code, and `undefined` when it may be a sentence.
 */
export function findAssigned(text: string, name: Name): Span[] | undefined {
  const operator = matchAt(OPERATOR, text, name.end);
  if (!operator) return undefined;
  const gap = matchAt(NEXT_LINE, text, endOf(operator));
  if (gap)
    return operator[0] === "="
      ? []
      : (findBelow(text, name, gap) ?? (/[:：]/.test(operator[0]) ? undefined : []));
  if (operator[0].endsWith("= ") && operator[0][0] === "=" && !/["']/.test(text.charAt(endOf(operator))))
    return undefined;

  const wrapper =
    matchAt(WRAPPER, text, endOf(operator)) ??
    (operator[0] === "="
      ? matchAt(/\{(?=[^{}\s"'.]{1,99}[;=\d][^{}\s"']{0,99}\}(?:;|$))/my, text, endOf(operator))
      : null);
  let value = readValue(text, endOf(wrapper ?? operator));
  // In "${DB_PASSWORD:-fallback}" the name is inside the braces.
  const braced = wrapper?.[0].includes("{") || text.startsWith("${", name.start - 2);
  if (braced && !value.quoted) value = withinBraces(text, value);
  const credential = afterScheme(text, value);
  if (credential) return credential;
  // In `"Password: " + input` the quote closes the string that holds the name.
  if (value.quoted && /^[\s,)+;]|\s$/.test(value.text)) return [];

  const form = braced ? "data" : formOf(text, name, operator, value);
  const compares = /^[=!]=|^\|\||^\?\?/.test(operator[1] ?? "");
  if (compares && !value.quoted) return [];
  // In a template, `:token="…"` binds an expression.
  if (
    /^[#:@]/.test(text.charAt(name.start - 1)) &&
    /^=["']/.test(text.slice(name.end, name.end + 2)) &&
    !isGenerated(value.text)
  )
    return [];
  const place = { name: name.text, kind: name.kind, form };
  const words =
    name.kind === "password" || /mnemonic/i.test(name.text) ? withFollowingWords(text, value) : undefined;
  if (words && isSecret(words.text, { ...place, form: "line" })) return [words];
  if (isSecret(value.text, place)) return withListItems(text, value);
  return /^[:：]$/.test(operator[1] ?? "") && !value.quoted && /^[:：]/.test(operator[0]) ? undefined : [];
}

function withinBraces(text: string, value: Value): Value {
  const start = value.start + (value.text.startsWith("-") ? 1 : 0);
  const inner = matchAt(/(?![?+])[^}\s]{0,300}(?=\})/y, text, start)?.[0] ?? "";
  return { start, end: start + inner.length, text: inner, quoted: true, next: start + inner.length };
}
