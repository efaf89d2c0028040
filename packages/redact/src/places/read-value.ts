import { matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";

export interface Value extends Span {
  text: string;
  quoted: boolean;
  /** Where the value's closing quote, if any, ends. */
  next: number;
}

const OPENING = /[rbufLN@]?(?:"""|'''|\\{0,3}["']|`)|\*\*`?(?!\*)|&quot;|<code>|[“‘「『【«]/y;
const CLOSING: Readonly<Record<string, string>> = {
  "“": "”",
  "‘": "’",
  "「": "」",
  "『": "』",
  "【": "】",
  "«": "»",
  "<code>": "</code>",
  "**`": "`",
};
// biome-ignore lint/suspicious/noControlCharactersInRegex: a control character ends a value
const BARE = /[^\s\0-\x1f\u2010-\u2027\u2190-\u21ff\u2e80-\u9fff\uff00-\uffef]*/y;
// What ends a bare value besides white space: the next field, a closing quote or tag, an escaped line break.
const BREAK =
  /[&;,](?:amp;)?[A-Za-z_][\w.-]{0,40}=(?!=|$)|;[A-Za-z]{3,20}:|;(?:User|Initial|Data|Integrated|Persist)$|\\?["'`](?![A-Za-z\d])|\|(?:$|\|)|<\/|<br|\]\(|\*\*(?<!\*\*\*)(?![*\w])|\\[nr](?![a-z])/;
const PAIRS: Readonly<Record<string, string>> = { ")": "(", "]": "[", "}": "{", ">": "<" };

/** How much of a bare value is read to judge it. `wholeValueSpan` reads the rest. */
const JUDGED_CHARS = 320;
const LONGEST_QUOTE = 8192;

function readQuoted(text: string, opening: RegExpExecArray): Value | undefined {
  const quote = opening[0].replace(/^[rbufLN@]/, "");
  const closing = CLOSING[quote] ?? quote;
  const start = matchEnd(opening);
  const rest = text.slice(start, start + (closing === quote ? LONGEST_QUOTE : JUDGED_CHARS));
  let length = rest.indexOf(closing);
  while (length > 0 && length < JUDGED_CHARS && closing.length === 1 && isInside(rest, length)) {
    const further = rest.indexOf(closing, length + 1);
    if (further < 0 || rest.slice(length, further).includes("\n")) break;
    length = further;
  }
  const inner = rest.slice(0, Math.max(length, 0));
  if (length < 0 || (inner.includes("\n") && !/^("""|''')$/.test(quote))) return undefined;
  return { start, end: start + length, text: inner, quoted: true, next: start + length + closing.length };
}

/** An escaped quote, or an apostrophe between letters, does not close. */
function isInside(text: string, at: number): boolean {
  if (text[at - 1] === "\\") return text[at - 2] !== "\\";
  return text[at] === "'" && /^[a-z]'[a-z]$/i.test(text.slice(at - 1, at + 2));
}

/** The length of `run` without the punctuation of the sentence or code around it. */
function trimmedLength(run: string): number {
  let length = run.length;
  for (; length > 0; length--) {
    const last = run.charAt(length - 1);
    const opener = PAIRS[last];
    if (last === "." && run.endsWith("...", length)) break;
    const stray = opener
      ? !run.slice(0, Math.min(length, JUDGED_CHARS)).includes(opener)
      : ".,;:\\".includes(last);
    if (!stray && !(last >= "\udc80" && last <= "\udcff" && run.charAt(length - 2) < "\ud800")) break;
  }
  return length;
}

function readBare(text: string, start: number, reach: number): Value {
  const run = matchAt(BARE, text.slice(start, start + reach), 0)?.[0] ?? "";
  const stop = run.search(BREAK);
  const end = start + trimmedLength(stop < 0 ? run : run.slice(0, stop));
  return { start, end, text: text.slice(start, end), quoted: false, next: end };
}

/** The quoted or bare value that starts at `at`. It may be empty. */
export function readValue(text: string, at: number): Value {
  const opening = matchAt(OPENING, text, at);
  if (!opening) return readBare(text, at, JUDGED_CHARS);
  return readQuoted(text, opening) ?? readBare(text, matchEnd(opening), JUDGED_CHARS);
}

/** All of a value that was judged a secret, however long. */
export function wholeValueSpan(text: string, value: Value): Span {
  let whole = value;
  for (let reach = JUDGED_CHARS; !whole.quoted && whole.end - whole.start > reach - 64; reach *= 2) {
    whole = readBare(text, value.start, reach * 2);
  }
  return { start: whole.start, end: whole.end };
}

/** `value` with the words that follow it up to the end of the clause, as an unquoted passphrase is written. */
export function withFollowingWords(text: string, value: Value): Value | undefined {
  const words = value.quoted
    ? null
    : matchAt(
        /(?: [A-Za-z\d]{1,20}!?){2,23}(?=$|[\r\n.,;)"'`\u3000-\u9fff\uff00-\uffef]| +[#(—-])/y,
        text,
        value.end,
      );
  if (!words) return undefined;
  const end = matchEnd(words);
  return { start: value.start, end, text: text.slice(value.start, end), quoted: false, next: end };
}
