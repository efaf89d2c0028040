import type { Bug, Decision } from "@whytrail/history";
import { lettersAndDigits } from "@whytrail/system/wording";
import { isFromComment, keepFindings } from "./relevance.ts";
import type { CodeComment, CodeEntry } from "./types.ts";

/** The share of a quote's words that another text must have, to be the same comment in other words. */
const SHARED = 0.6;

const quoteOf = (finding: Decision | Bug): string =>
  "title" in finding ? finding.rationale || finding.title : finding.root_cause;

const wordsOf = (text: string): Set<string> =>
  new Set(text.toLowerCase().match(/\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}+/gu));

function isMostlyIn(words: ReadonlySet<string>, other: ReadonlySet<string>): boolean {
  return [...words].filter((word) => other.has(word)).length >= SHARED * words.size;
}

/**
 * Leaves out a quote of a comment's earlier wording, when the answer has its later one: in `comments`, or quoted by a
 * later entry. `lines` are the file's as it is now.
 */
export function withoutRewordedQuotes(
  entries: CodeEntry[],
  comments: readonly CodeComment[],
  lines: readonly string[],
): CodeEntry[] {
  const quotes = entries.flatMap((entry) =>
    [...entry.decisions, ...entry.bugs].filter(isFromComment).map((finding) => {
      const text = quoteOf(finding);
      const [path, time] = [finding.quoted_from?.path, Date.parse(entry.created_at) || 0];
      return { finding, entry, text, path, time, words: wordsOf(text) };
    }),
  );
  if (quotes.length === 0) return entries;
  const file = lettersAndDigits(lines.join("\n"));
  const isInFile = (text: string): boolean =>
    text.split(/\[REDACTED\]|…|(?<=[.!?])\s|[。！？]/).every((part) => file.includes(lettersAndDigits(part)));
  const current = new Set(quotes.filter(({ text }) => isInFile(text)));
  const today = comments.map(({ text }) => wordsOf(text));
  const outdated = quotes.filter((quote) => {
    const others = quotes.filter(({ entry, path }) => entry !== quote.entry && path === quote.path);
    // A comment that only grew is quoted whole by the commit that added to it.
    if (current.has(quote))
      return others.some(
        (other) => current.has(other) && other.text !== quote.text && other.text.includes(quote.text),
      );
    const later = others.filter((other) => current.has(other) || other.time > quote.time);
    return [...today, ...later.map(({ words }) => words)].some((words) => isMostlyIn(quote.words, words));
  });
  const dropped = new Set<object>(outdated.map(({ finding }) => finding));
  return entries.map((entry) => keepFindings(entry, (finding) => !dropped.has(finding)));
}
