import { normaliseEntry, type RawRecord } from "@whytrail/history";
import { editDistance } from "../../text/edit-distance.ts";

/** How far a line may be from its place in a hunk, which keeps pairing linear. */
const WINDOW = 20;
const SHORT_TEXT = 40;

export interface ChangedLine {
  key: string;
  fields: RawRecord["fields"];
}

interface LineWords {
  key: string;
  summary: string;
  words: Set<string>;
}

/** The keys, before and after, of the lines that a hunk edits. A line that says something else is a new entry. */
export function findRewordings(removed: ChangedLine[], added: ChangedLine[]): [string, string][] {
  const olds = removed.flatMap(readLineWords);
  const pairs: [string, string][] = [];
  let next = 0;
  for (const now of added.flatMap(readLineWords)) {
    const scores = olds.slice(next, next + WINDOW).map((old) => similarity(old, now));
    const best = Math.max(...scores);
    if (best < 0.5) continue;
    next += scores.indexOf(best);
    pairs.push([(olds[next++] as LineWords).key, now.key]);
  }
  return pairs;
}

/**
 * The words by which two lines are compared. Dates, branches and files are left out, since unrelated entries share
 * them.
 */
function readLineWords({ key, fields }: ChangedLine): LineWords[] {
  const read = normaliseEntry(fields);
  if ("reason" in read) return [];
  const { summary, decisions, bugs } = read.entry;
  const text = [
    summary,
    ...decisions.flatMap(({ title, rationale }) => [title, rationale]),
    ...bugs.flatMap(({ symptom, root_cause }) => [symptom, root_cause]),
  ].join(" ");
  return [{ key, summary, words: new Set(text.toLowerCase().match(/\p{sc=Han}|[\p{L}\p{N}]+/gu)) }];
}

function similarity(a: LineWords, b: LineWords): number {
  const shared = [...a.words].filter((word) => b.words.has(word)).length;
  const isShort = Math.max(a.summary.length, b.summary.length) <= SHORT_TEXT;
  const isSameTitle = isShort ? editDistance(a.summary, b.summary) <= 1 : a.summary === b.summary;
  return shared / (a.words.size + b.words.size - shared || 1) + (isSameTitle ? 0.5 : 0);
}
