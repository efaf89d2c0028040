import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { fail, ok, type Result } from "@whytrail/system";

/** A quote from a file, or from captured output, which has no `file` or `line`. */
export interface QuotedEvidence {
  source: "file" | "output";
  file?: string | undefined;
  line?: number | null | undefined;
  quote: string;
}

export interface EvidenceSources {
  /** A file of the tree that was investigated, by its path from the root. */
  read(path: string): string | undefined;
  /** What the engine itself captured. */
  outputs: string[];
}

/** Models miscount lines by a few. */
const NEAR = 3;
const REDACTION_MARK = "[REDACTED]";
const MAX_SECRET = 4000;
const FILLER =
  /\b(?:return|const|let|var|else|end|if|true|false|null|none|nil|function|def|error|fail(?:ed|ure)?|pass(?:ed)?|tests?|not|ok)\b/gi;

const withoutSpaces = (text: string): string =>
  stripVTControlCharacters(text).normalize("NFC").replace(/\s+/g, "");

/** Would be found almost anywhere, so that finding it shows nothing. */
function isTrivial(quote: string): boolean {
  const shown = quote.replaceAll(REDACTION_MARK, "");
  return withoutSpaces(shown).length < 5 || !/[\p{L}\p{N}]/u.test(shown.replace(FILLER, ""));
}

/** A redaction mark in the quote stands for any one secret. */
function containsQuote(text: string, quote: string): boolean {
  const whole = withoutSpaces(text);
  const [first = "", ...rest] = withoutSpaces(quote).split(REDACTION_MARK);
  let at = whole.indexOf(first);
  if (at < 0) return false;
  at += first.length;
  for (const part of rest) {
    const next = whole.indexOf(part, at + 1);
    if (next < 0 || next - at > MAX_SECRET) return false;
    at = next + part.length;
  }
  return true;
}

/** A path from the root, or undefined for one that leaves the tree or enters git's own folder. */
export function pathInTree(path: string): string | undefined {
  const plain = posix.normalize(path.trim().replaceAll("\\", "/"));
  return /^(?:\/|[A-Za-z]:|~\/|\.\.?(?:\/|$))|(?:^|\/)\.git(?:\/|$)/i.test(plain) || /[\0\n]/.test(plain)
    ? undefined
    : plain;
}

function checkFile({ file, line, quote }: QuotedEvidence, sources: EvidenceSources): Result {
  if (!file || typeof line !== "number") return fail("Evidence from a file needs the file and the line.");
  const path = pathInTree(file);
  if (!path) return fail(`${file} is not a path inside the project. Give it from the project's root.`);
  const text = sources.read(path);
  if (text === undefined) return fail(`${path} does not exist.`);
  const lines = text.replace(/\n$/, "").split("\n");
  if (!Number.isInteger(line) || line < 1 || line > lines.length) {
    return fail(`${path} has no line ${line}: it ends at line ${lines.length}.`);
  }
  const height = quote.trim().split("\n").length;
  const near = lines.slice(Math.max(0, line - height - NEAR), line - 1 + height + NEAR).join("\n");
  return containsQuote(near, quote) ? ok() : fail(`The quote is not on or near line ${line} of ${path}.`);
}

/** Whether the evidence exists. Whether it supports the claim is for a reader to judge. */
export function checkEvidence(evidence: QuotedEvidence, sources: EvidenceSources): Result {
  if (isTrivial(evidence.quote))
    return fail("The quote is too short or too common to show anything. Quote a whole line.");
  if (evidence.source === "file") return checkFile(evidence, sources);
  // A line of output may have been captured redacted, so the marks are first taken as they stand.
  const found = sources.outputs.some(
    (output) =>
      withoutSpaces(output).includes(withoutSpaces(evidence.quote)) || containsQuote(output, evidence.quote),
  );
  return found ? ok() : fail("The quote is not in any output that this run captured.");
}
