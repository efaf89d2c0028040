import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readFileContent } from "../file-content.ts";
import { lstatIfPresent } from "../paths.ts";
import { blobId } from "./blob-id.ts";

/** Up to here, reading the files costs less than asking git about them. */
const MAX_PATHS = 300;
const MAX_BYTES = 2 * 1024 * 1024;

export interface Fingerprint {
  /** A hash of every name and mode. */
  shape: string;
  /** A hash of the names, modes and contents. */
  digest: string;
  files: { path: string; oid: string; bytes: Buffer }[];
}

/**
 * Reads and hashes these paths of a folder, or all of it, which shows without starting git whether anything changed.
 * Undefined when they are too many or too large, or cannot all be read.
 */
export function fingerprintFolder(
  dir: string,
  paths: Iterable<string> = walk(dir, ""),
): Fingerprint | undefined {
  const sum = createHash("sha256");
  const files: Fingerprint["files"] = [];
  let [count, size] = [0, 0];
  try {
    for (const path of paths) {
      const stats = lstatIfPresent(join(dir, path));
      size += Number(stats?.size);
      if (!stats || ++count > MAX_PATHS || size > MAX_BYTES) return undefined;
      const bytes = readFileContent(join(dir, path))?.bytes;
      const oid = bytes && blobId(bytes);
      if (oid) files.push({ path, oid, bytes });
      sum.update(`${path}\0${stats.mode}\0`);
    }
  } catch {
    return undefined;
  }
  const shape = sum.copy().digest("hex");
  return { shape, digest: sum.update(files.map(({ oid }) => oid).join()).digest("hex"), files };
}

function* walk(dir: string, path: string): Generator<string> {
  yield path;
  if (!lstatIfPresent(join(dir, path))?.isDirectory()) return;
  for (const name of readdirSync(join(/* turbopackIgnore: true */ dir, path)).sort())
    yield* walk(dir, path ? `${path}/${name}` : name);
}
