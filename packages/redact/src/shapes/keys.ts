import { isGenerated, isHex, oddness } from "../judge/randomness.ts";
import { eachMatch, endOf, lazy, matchAt } from "../scan.ts";
import type { Span } from "../span.ts";
import { cloudKeys } from "./cloud-keys.ts";
import { developerKeys } from "./developer-keys.ts";
import type { KeyFormat } from "./key-format.ts";
import { modelKeys } from "./model-keys.ts";
import { serviceKeys } from "./service-keys.ts";

interface Mark {
  mark: string;
  format: KeyFormat;
  body?: RegExp;
  head?: RegExp;
}

export const keyFormats = lazy(() => [...cloudKeys(), ...developerKeys(), ...modelKeys(), ...serviceKeys()]);
const marks = lazy((): Mark[] =>
  keyFormats().flatMap((format) => format.marks.split(" ").map((mark) => ({ mark, format }))),
);

const RUN = /[!-~]{16}[!-~]*/g;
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
  return /^[A-Za-z\d+/]{23}[+/]$/.test(before) && isGenerated(before) && !isHex(before.slice(0, -1));
}

function findMarked(run: string, entry: Mark, found: (start: number, end: number) => void): void {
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
    next = endOf(body);
    const key = run.slice(start, next);
    if (!isData(run, start, key, mark) && isKeyBody(format.head ? key : body[0])) found(start, next);
  }
}

/** The secret half of an access key pair has no prefix. It is known by standing next to its id. */
function findSecondHalf(text: string, id: Span, spans: Span[]): void {
  const near = text.slice(id.end, id.end + 160);
  eachMatch(/(?<![A-Za-z\d+/])[A-Za-z\d+/]{30,44}(?![\w+/])/g, near.replace(/^\//, " "), (match) => {
    const mixed = /[a-z]/.test(match[0]) && /[A-Z]/.test(match[0]);
    if (mixed && isGenerated(match[0]))
      spans.push({ start: id.end + match.index, end: id.end + endOf(match) });
    return undefined;
  });
}

/** Keys known by their shape, wherever they stand. */
export function findKeys(text: string): Span[] {
  const spans: Span[] = [];
  eachMatch(RUN, text, ({ 0: run, index }) => {
    // Paths, URLs and identifiers are most of the long runs, and seldom get past this.
    if (
      !/\d[A-Za-z]|[A-Za-z]\d|[a-z][A-Z]{2}|\d{6}|[A-Za-z]{16}/.test(run) ||
      /^\W?[\da-f-]+\W{0,2}$/.test(run)
    )
      return undefined;
    for (const entry of marks()) {
      if (!run.includes(entry.mark)) continue;
      findMarked(run, entry, (start, end) => {
        const span = { start: index + start, end: index + end };
        spans.push(span);
        if (/^(?:A[KS]IA|LTAI|AKID)$/.test(entry.mark)) findSecondHalf(text, span, spans);
      });
    }
    if (run.length < 27 || !run.includes("_")) return undefined;
    eachMatch(SELF_DESCRIBED, run, (match) => {
      const body = match[1] ?? "";
      const generated = isGenerated(body) && isKeyBody(body) && (oddness(body) > 0.4 || isHex(body));
      if (generated) spans.push({ start: index + match.index, end: index + endOf(match) });
      return undefined;
    });
    return undefined;
  });
  return spans;
}
