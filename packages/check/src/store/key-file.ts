// Finds numbers by a 32-bit hash in a few reads, however many there are. The file holds, as 32-bit words: where each
// bucket of hashes starts; the sorted pairs of a hash and a number; and then the pairs that were appended since.
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { replaceFile } from "@whytrail/system";

const BUCKET_BITS = 12;
const HEADER_WORDS = 2 ** BUCKET_BITS + 1;
/** Every lookup reads all the appended pairs, so they are sorted in once there are this many. */
const MAX_APPENDED = 2048;

export type Pair = [hash: number, value: number];

const bucketOf = (hash: number): number => hash >>> (32 - BUCKET_BITS);

interface OpenFile {
  starts: Uint32Array;
  sorted: number;
  total: number;
  /** False when a write was cut short. */
  isWhole: boolean;
  pairs(from: number, to: number): Uint32Array;
}

function withFile<T>(path: string, use: (file: OpenFile) => T): T {
  const file = openSync(path, "r");
  try {
    const words = (from: number, count: number): Uint32Array => {
      const read = new Uint32Array(count);
      readSync(file, read, 0, count * 4, from * 4);
      return read;
    };
    const size = (fstatSync(file).size - HEADER_WORDS * 4) / 8;
    const total = Math.max(Math.floor(size), 0);
    const starts = words(0, HEADER_WORDS);
    const sorted = Math.min(starts[HEADER_WORDS - 1] ?? 0, total);
    const pairs = (from: number, to: number): Uint32Array =>
      words(HEADER_WORDS + from * 2, Math.max(Math.min(to, total) - from, 0) * 2);
    return use({ starts, sorted, total, isWhole: size === total, pairs });
  } finally {
    closeSync(file);
  }
}

export function createKeyFile(path: string): void {
  replaceFile(path, Buffer.alloc(HEADER_WORDS * 4));
}

/** The numbers under these hashes, at most `limit` of each: the greatest. */
export function findValues(path: string, hashes: ReadonlySet<number>, limit: number): Set<number> {
  return withFile(path, ({ starts, sorted, total, pairs }) => {
    const found = new Set<number>();
    const appended = pairs(sorted, total);
    const buckets = new Map<number, Uint32Array>();
    for (const hash of hashes) {
      const at = bucketOf(hash);
      const [from = 0, to = 0] = [starts[at], starts[at + 1]];
      if (from < to && !buckets.has(at)) buckets.set(at, pairs(from, to));
      let left = limit;
      for (const words of [appended, buckets.get(at)]) {
        for (let word = words?.lastIndexOf(hash) ?? -1; words && word >= 0 && left > 0; ) {
          if (word % 2 === 0) {
            found.add(words[word + 1] as number);
            left--;
          }
          word = word === 0 ? -1 : words.lastIndexOf(hash, word - 1);
        }
      }
    }
    return found;
  });
}

/** Each number must be at least as great as those before it. */
export function addPairs(path: string, added: readonly Pair[]): void {
  const merged = withFile(path, ({ sorted, total, isWhole, pairs }) => {
    if (isWhole && total - sorted + added.length <= MAX_APPENDED) return undefined;
    const appended = pairs(sorted, total);
    const earlier = Array.from(
      { length: total - sorted },
      (_, at) => [...appended.subarray(at * 2, at * 2 + 2)] as Pair,
    );
    return merge(
      pairs(0, sorted),
      [...earlier, ...added].sort((a, b) => a[0] - b[0]),
    );
  });
  if (merged) replaceFile(path, Buffer.from(merged.buffer));
  else appendFileSync(path, Buffer.from(Uint32Array.from(added.flat()).buffer));
}

function merge(sorted: Uint32Array, added: readonly Pair[]): Uint32Array {
  const file = new Uint32Array(HEADER_WORDS + sorted.length + added.length * 2);
  let [read, written] = [0, HEADER_WORDS];
  const copyUpTo = (hash: number): void => {
    while (read < sorted.length && (sorted[read] as number) <= hash) {
      file[written++] = sorted[read++] as number;
      file[written++] = sorted[read++] as number;
    }
  };
  for (const [hash, value] of added) {
    copyUpTo(hash);
    file[written++] = hash;
    file[written++] = value;
  }
  copyUpTo(Number.POSITIVE_INFINITY);
  let word = HEADER_WORDS;
  for (let bucket = 0; bucket < HEADER_WORDS; bucket++) {
    while (word < file.length && bucketOf(file[word] as number) < bucket) word += 2;
    file[bucket] = (word - HEADER_WORDS) / 2;
  }
  return file;
}
