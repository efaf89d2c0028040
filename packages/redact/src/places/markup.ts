import { isSecretValue } from "../judge/secret-value.ts";
import { lazy, lineBefore, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import type { SecretName } from "./cues.ts";
import { readValue, type Value, wholeValueSpan } from "./read-value.ts";
import { afterScheme } from "./schemes.ts";

/** A way to pair a name with a value without an operator. */
interface Pairing {
  name: string;
  /** What the line holds before the name. */
  before: RegExp;
  /** What stands between the name and the value. */
  between: RegExp;
  /** What must follow a value that has no quotes. Without it, only quoted values count. */
  afterBare?: RegExp;
}

const pairings = lazy((): readonly Pairing[] => [
  {
    name: "command-line flag",
    before: /(?:^|[\s"'`[(])(?=-$)/,
    between: /[ \t]{1,9}(?:\\\r?\n\s{0,40})?(?!-)|["'], ?(?=["'][^-])/y,
    afterBare: /(?:)/y,
  },
  {
    name: "name and value fields",
    before: /(?:name|key|Key|Name)["']? ?[:=] ?["']?$/,
    between: /["']?,?\s{1,60}(?:[-+]\s{1,60})?["']?(?:Parameter)?value["']? ?[:=] ?|" ?, ?"value" ?: ?/iy,
    afterBare: /[ \t]{0,9}(?:$|[\r\n#])/y,
  },
  { name: "Terraform variable", before: /variable "$/, between: /" \{[^{}]{0,200}?default {1,20}= /y },
  {
    name: "setter or comparison",
    before: /(?:\.|\b)(?=(?:set|with|[\w.]*\.))/,
    between: /(?:\.equals)?\( ?(?=["'`])/y,
  },
  {
    name: "name and value arguments",
    before:
      /(?:define|put|set|add|append|header|env|default|property|get|fetch|fill|type|parameter)\w{0,12}\( ?["']#?$/i,
    between: /["'], ?(?:default=)?/y,
  },
  {
    name: "pair in a printed list",
    before: /(?:[[(]|\), )\([bu]?["']$/,
    between: /["'], (?=[bu]?["'][^\n]{1,300}?["']\)[,\])])/y,
  },
  {
    name: "directive",
    before:
      /^[-+]?\s*(?:(?:ENV|ARG|#define|setenv|SetEnv|setx|set(?: -\w+)?|proxy_set_header|add_header|(?:default|machine) .*|login \S+) +)?$/,
    between: /[ \t]{1,40}/y,
    afterBare: /;?[ \t]{0,9}(?:$|[\r\n#`]| machine )/y,
  },
  {
    name: "command that sets a value",
    before: /(?:config(?:ure)?(?: --\w+)?(?: set)?|secrets? (?:set|put)|CONFIG SET) \S{0,60}$/,
    between: /[ \t]{1,40}(?:(?:--body|-b) |(?=\S{0,40}\d|\S{1,200}(?:$|[\r\n])))/y,
    afterBare: /(?:)/y,
  },
  {
    name: "table row",
    before: /\| {0,40}[^|]{0,30}$/,
    between: /[`*]{0,3} {0,40}\| {0,40}/y,
    afterBare: / {0,60}\|/y,
  },
]);

function readElement(text: string, name: SecretName): Value | undefined {
  const opens = /<(?:\w+:)?$|(?:name|key)="$/.test(text.slice(Math.max(0, name.start - 12), name.start));
  const element = matchAt(
    opens
      ? /((?:"|\s[^<>]{0,120})?>\s{0,60}(?:<!\[CDATA\[)?)([^<\s][^<\r\n]{0,4095}?)(?:\]\]>)?\s{0,60}<\//y
      : /(<\/key>\s{0,60}<string>)([^<]{1,4096})</y,
    text,
    name.end,
  );
  if (!element) return undefined;
  const [, lead = "", inner = ""] = element;
  const start = name.end + lead.length;
  return { start, end: start + inner.length, text: inner, quoted: true, next: matchEnd(element) };
}

function judge(text: string, name: SecretName, value: Value, form: "data" | "inline"): Span[] | undefined {
  const place = { name: name.text, kind: name.kind, form: value.quoted ? "quoted" : form } as const;
  return (
    afterScheme(text, value) ?? (isSecretValue(value.text, place) ? [wholeValueSpan(text, value)] : undefined)
  );
}

/** The secret that XML, a flag, a call, a directive or a table pairs with a name. */
export function findInMarkup(text: string, name: SecretName): Span[] | undefined {
  const element =
    /[>"< ]/.test(text.charAt(name.end)) && /[<>":]/.test(text.charAt(name.start - 1))
      ? readElement(text, name)
      : undefined;
  if (element) return judge(text, name, element, "data") ?? [];
  const isFlag = name.text.startsWith("-");
  if (text[name.end] === "," || text[name.end] === ".") return undefined;
  const before = lineBefore(text, name.start, 100);
  for (const pairing of pairings()) {
    const between = matchAt(pairing.between, text, name.end);
    if (!between || !applies(pairing, name, before)) continue;
    // OpenSSL's `-pass pass:…` and `-pass env:…` say where the password comes from.
    const value = readValue(text, matchEnd(between) + (text.startsWith("pass:", matchEnd(between)) ? 5 : 0));
    if (!value.quoted && !(pairing.afterBare && matchAt(pairing.afterBare, text, value.end))) continue;
    // Two words on a line may be the end of a sentence, and a flag may be spoken of: "the --token option".
    const alone =
      pairing.name === "table row" ||
      (pairing.name === "directive" && /^\W*$/.test(before) && !/require|masterauth|_/.test(name.text));
    const spoken =
      isFlag &&
      /(?:^|\b(?:the|a|an|add|new|of|and|or|for|drop|remove|support|make)) ?`?$/i.test(before.trimStart()) &&
      !/^\s+$/.test(before);
    const startsSentence =
      isFlag && /^[a-z]+$/.test(value.text) && /^\W*$/.test(before) && matchAt(/ [a-z]/y, text, value.end);
    const found = judge(text, name, value, alone || spoken || startsSentence ? "inline" : "data");
    if (found) return found;
  }
  return isFlag ? [] : undefined;
}

function applies(pairing: Pairing, name: SecretName, before: string): boolean {
  if (pairing.name === "command-line flag")
    return /^--?[A-Za-z]/.test(name.text) && !/(?:^|-)(?:no|ask|prompt|show)-/.test(name.text);
  if (pairing.name === "setter or comparison")
    return /(?:^|\.)(?:set|with)[A-Z_]|\.equals$|\.(?:password|(?:client|app)?[Ss]ecret|(?:api|secret|access)Key|(?:access|auth)?[Tt]oken)$/.test(
      before.slice(-1) + name.text,
    );
  return pairing.before.test(before);
}
