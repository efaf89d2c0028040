import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { readStart } from "@whytrail/system";
import type { Review } from "./schema.ts";

const MAX_BYTES = 4 * 1024 * 1024;

export type FileDigests = NonNullable<Review["file_digests"]>;

/** The digest is empty where there is no such file. */
export function digestFiles(cwd: string, paths: readonly string[]): FileDigests {
  return [...new Set(paths)].map((path) => {
    const whole = resolve(cwd, path);
    const bytes = statSync(whole, { throwIfNoEntry: false })?.isFile() && readStart(whole, MAX_BYTES);
    return { path, digest: bytes ? createHash("sha1").update(bytes).digest("hex").slice(0, 12) : "" };
  });
}

export function changedFiles(before: FileDigests | undefined, now: FileDigests = []): string[] {
  if (!before) return [];
  const earlier = new Map(before.map(({ path, digest }) => [path, digest]));
  return now.filter(({ path, digest }) => earlier.get(path) !== digest).map(({ path }) => path);
}
