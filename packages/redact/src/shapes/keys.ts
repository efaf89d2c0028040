import { isHex, JUMBLE, looksMachineMade, oddness } from "../judge/randomness.ts";
import { eachMatch, hasAnyOf, lazy, matchAt, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";
import { cloudKeys } from "./cloud-keys.ts";
import { developerKeys } from "./developer-keys.ts";
import type { KeyFormat } from "./key-format.ts";
import { modelKeys } from "./model-keys.ts";
import { serviceKeys } from "./service-keys.ts";

interface KeyMark {
  mark: string;
  format: KeyFormat;
  body?: RegExp;
  head?: RegExp;
}

type OnFound = (start: number, end: number) => void;

export const keyFormats = lazy(() => [...cloudKeys(), ...developerKeys(), ...modelKeys(), ...serviceKeys()]);
const marks = lazy((): KeyMark[] =>
  keyFormats().flatMap((format) => format.marks.split(" ").map((mark) => ({ mark, format }))),
);
const hasMark = hasAnyOf(() => marks().map(({ mark }) => mark));

const SHORTEST_KEY = 16;
// A service that is not listed, whose prefix says what the key is: acme_sk_…, acme_live_….
const SELF_DESCRIBED =
  /(?<![\w-])(?!pk_|pub|cs_)(?:[a-z]{2,12}[_-]){0,2}(?:sk|pat|secret|token|api|apikey|live)_(?:(?:live|test|prod|key|v\d)_)?([A-Za-z\d]{24}[\w-]*)/g;

/** A key starts a word, though an escape (`\n`, `%20`, a colour code) may stand right before it. */
function startsWord(run: string, at: number): boolean {
  if (at === 0 || !/[A-Za-z\d]/.test(run.charAt(at - 1))) return true;
  return /(?:\\[nrt]|%[\dA-F]{2}|\\u[\da-f]{4}|\[[\d;]{0,12}m|^-[a-z])$/.test(
    run.slice(Math.max(0, at - 16), at),
  );
}

/** Not a placeholder, and not words that happen to follow a prefix, as in `sk-learn-compatible-estimators`. */
function isKeyBody(body: string): boolean {
  const sample = body.slice(0, 200);
  if (/x{8}|X{8}|0{16}|^[\w-]{0,8}(?:your|YOUR)[-_A-Z]/.test(sample)) return false;
  if (isHex(sample)) return true;
  return oddness(sample) >= (/[A-Za-z\d]{16}/.test(sample) ? 0.2 : 0.33) && /[A-Za-z\d]{6}/.test(sample);
}

/** Encoded data that is no key. Short marks turn up by chance in an image, a source map or a certificate. */
function isData(run: string, start: number, key: string, mark: string): boolean {
  // Any JSON in base64 starts so, and so does Mapbox's public token.
  if (mark === "eyJ") return !key.includes(".") || run.endsWith("pk.", start);
  if (mark.length > 5) return false;
  const before = run.slice(Math.max(0, start - 24), start);
  return /^[A-Za-z\d+/]{23}[+/]$/.test(before) && looksMachineMade(before) && !isHex(before.slice(0, -1));
}

function findMarked(run: string, entry: KeyMark, found: OnFound): void {
  const { mark, format } = entry;
  for (let at = run.indexOf(mark), next = 0; at >= 0; at = run.indexOf(mark, Math.max(at + 1, next))) {
    if (format.head ? at < 4 : !startsWord(run, at)) continue;
    entry.body ??= new RegExp(format.body, "y");
    let start = at;
    if (format.head) {
      entry.head ??= new RegExp(`(?<=(${format.head}))`, "y");
      start -= matchAt(entry.head, run, at)?.[1]?.length ?? 0;
      if (start === at || !(startsWord(run, start) || run.endsWith("bot", start))) continue;
    }
    const body = matchAt(entry.body, run, at + mark.length);
    if (!body) continue;
    next = matchEnd(body);
    const key = run.slice(start, next);
    if (!isData(run, start, key, mark) && isKeyBody(format.head ? key : body[0])) found(start, next);
  }
}

function findSelfDescribed(run: string, found: OnFound): void {
  eachMatch(SELF_DESCRIBED, run, (match) => {
    const body = match[1] ?? "";
    if (looksMachineMade(body) && isKeyBody(body) && (oddness(body) > 0.4 || isHex(body)))
      found(match.index, matchEnd(match));
    return undefined;
  });
}

/** The run of printable ASCII around `at`. */
function runAround(text: string, at: number): Span {
  const printable = (index: number): boolean => text.charCodeAt(index) > 32 && text.charCodeAt(index) < 127;
  let [start, end] = [at, at];
  while (printable(start - 1)) start--;
  while (printable(end)) end++;
  return { start, end };
}

/** Keys known by their shape, wherever they stand. */
export function findKeys(text: string): Span[] {
  const spans: Span[] = [];
  eachMatch(JUMBLE, text, ({ index }) => {
    const { start: offset, end: next } = runAround(text, index);
    const run = text.slice(offset, next);
    if (run.length < SHORTEST_KEY || /^\W?[\da-f]{1,64}\W{0,2}$/.test(run)) return next;
    const found = (start: number, end: number): void => {
      spans.push({ start: offset + start, end: offset + end });
    };
    for (const entry of hasMark(run) ? marks() : [])
      if (run.includes(entry.mark)) findMarked(run, entry, found);
    if (run.length > 26 && run.includes("_")) findSelfDescribed(run, found);
    return next;
  });
  return spans;
}
