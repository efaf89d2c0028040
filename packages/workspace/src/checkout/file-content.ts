import { readFileSync, readlinkSync } from "node:fs";
import { lstatIfPresent } from "./paths.ts";

/** A file's permissions and bytes, or a link and its target. */
export interface FileContent {
  mode: number | "link";
  bytes: Buffer;
}

/** Undefined for a path that is missing, or is neither a file nor a link. */
export function readFileContent(file: string): FileContent | undefined {
  const stats = lstatIfPresent(file);
  if (stats?.isSymbolicLink()) return { mode: "link", bytes: readlinkSync(file, "buffer") };
  return stats?.isFile() ? { mode: Number(stats.mode) & 0o7777, bytes: readFileSync(file) } : undefined;
}

export const sameBytes = (one: Buffer | undefined, other: Buffer | undefined): boolean =>
  one && other ? one.equals(other) : one === other;
