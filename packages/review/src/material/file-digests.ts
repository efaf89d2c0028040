import { createHash } from "node:crypto";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { readStart } from "@whytrail/system";
import type { Review } from "../schema.ts";

const MAX_BYTES = 4 * 1024 * 1024;

export type FileDigests = NonNullable<Review["file_digests"]>;

/** The digest is empty where there is no such file. That of an `unstaged` file is marked, so that staging it is a change. */
export function digestFiles(cwd: string, paths: readonly string[], unstaged: readonly string[]): FileDigests {
  return [...new Set(paths)].map((path) => {
    const whole = resolve(cwd, path);
    const bytes = statSync(whole, { throwIfNoEntry: false })?.isFile() && readStart(whole, MAX_BYTES);
    const digest = bytes ? createHash("sha1").update(bytes).digest("hex").slice(0, 12) : "";
    return { path, digest: unstaged.includes(path) ? `${digest}+` : digest };
  });
}

export function filesWithNewDigests(before: FileDigests | undefined, now: FileDigests = []): string[] {
  if (!before) return [];
  const earlier = new Map(before.map(({ path, digest }) => [path, digest]));
  return now.filter(({ path, digest }) => earlier.get(path) !== digest).map(({ path }) => path);
}
