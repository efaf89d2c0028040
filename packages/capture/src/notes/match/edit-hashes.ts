import { decodeLossy } from "@whytrail/system";
import { fingerprint } from "../fingerprint.ts";

/** Enough of a change to one file to recognise it later. It holds short hashes, never text. */
export interface EditHashes {
  /** The hash of the whole file after the change. Empty when the change deletes it. */
  whole: string;
  /** Hashes of the lines that the file did not have before. */
  added: string[];
  removed: string[];
  /** Hashes of the words that the file did not have before. */
  words: string[];
}

/** Only this much of a file is looked at. */
export const MAX_HASHED_BYTES = 4 * 1024 * 1024;
/** The lowest hashes are kept, which is a fair sample of a large change. */
const MAX_HASHES = 96;
/** A function, since making this pattern costs a millisecond, and most commits have no note. */
const wordPattern = (): RegExp => /\p{sc=Han}{1,2}|[\p{L}\p{N}_]+/gu;
/** Words that unrelated changes share, and that therefore prove nothing. */
const COMMON_WORDS = new Set(
  (
    "a an and as async await break case catch class const continue def default do else end err error export false " +
    "fn for from func function if import in int is it let new nil none not null number of or pass private pub " +
    "public return self static string the this throw to true try type undefined var void while with"
  ).split(" "),
);

/**
 * `undefined` stands for a file that does not exist. Hashes that are in `earlier` are left out, unless no added line
 * would remain.
 */
export function hashEdit(
  before: Buffer | undefined,
  after: Buffer | undefined,
  earlier: readonly EditHashes[] = [],
): EditHashes {
  const trace = allEditHashes(before, after);
  const known = new Set(earlier.flatMap(({ added, words }) => [...added, ...words]));
  const hasMore = trace.added.some((hash) => !known.has(hash));
  const kept = (hashes: string[]): string[] =>
    hashes.filter((hash) => !(hasMore && known.has(hash))).slice(0, MAX_HASHES);
  return { ...trace, added: kept(trace.added), removed: kept(trace.removed), words: kept(trace.words) };
}

function allEditHashes(before: Buffer | undefined, after: Buffer | undefined): EditHashes {
  const [old, now] = [linesOf(before), linesOf(after)];
  const added = [...now].filter((line) => !old.has(line));
  const removed = [...old].filter((line) => !now.has(line));
  const known = new Set(added.length > 0 ? wordsOf([...old].join("\n")) : []);
  // A formatter changes spaces, quotes and commas, and leaves the rest.
  const telling = (lines: string[]): string[] =>
    lines.filter((line) => wordsOf(line).length > 0).map((line) => line.replace(/[\s"'`,;]+/g, ""));
  const [brought, dropped] = [new Set(telling(added)), new Set(telling(removed))];
  const gained = [...brought].filter((line) => !dropped.has(line));
  const lost = [...dropped].filter((line) => !brought.has(line));
  return {
    whole: contentHash(after),
    // If only the formatting changed, the reformatted lines are the edit.
    added: hashesOf(gained.length + lost.length > 0 ? gained : added),
    removed: hashesOf(lost),
    words: hashesOf(wordsOf(added.join("\n")).filter((word) => !known.has(word))),
  };
}

/**
 * Whether a change from `before` to `after` is the one that `noted` was taken from: whole, in part, with more around
 * it, or lightly reworked.
 */
export function isSameWork(
  noted: EditHashes,
  before: Buffer | undefined,
  after: Buffer | undefined,
): boolean {
  if (noted.whole === contentHash(after)) return true;
  const later = allEditHashes(before, after);
  // Any two edits of one line remove the same line, so removals count only where nothing was added.
  const part = noted.added.length > 0 ? "added" : "removed";
  const lines = shared(noted[part], later[part]);
  const comparable = later[part].filter((hash) => hash <= (noted[part][MAX_HASHES - 1] ?? hash));
  if (lines > 0 && lines * 2 > Math.min(noted[part].length, comparable.length)) return true;
  const words = shared(noted.words, later.words);
  return words > 1 && words * 3 > noted.words.length * 2;
}

function shared(few: readonly string[], many: readonly string[]): number {
  const all = new Set(many);
  return few.filter((hash) => all.has(hash)).length;
}

export function contentHash(content: Buffer | undefined): string {
  return content ? fingerprint(content.toString("latin1", 0, MAX_HASHED_BYTES).replaceAll("\r\n", "\n")) : "";
}

function linesOf(content: Buffer | undefined): Set<string> {
  const text = content ? decodeLossy(content.subarray(0, MAX_HASHED_BYTES)) : "";
  return new Set(text.includes("\0") ? [] : text.split("\n").map((line) => line.trim()));
}

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(wordPattern()) ?? []).filter((word) => !COMMON_WORDS.has(word));
}

/** Six digits tell a file's lines apart, and are too few to give a password back. */
function hashesOf(texts: readonly string[]): string[] {
  return [...new Set(texts.map((text) => fingerprint(text).slice(8, 14)))].sort();
}
