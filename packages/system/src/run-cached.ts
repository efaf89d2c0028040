import { createHash } from "node:crypto";
import {
  accessSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { Script } from "node:vm";

const CHECKSUM_BYTES = 32;
/** A cache holds the functions that have run so far. Renewing it now and then adds those of other work. */
const RENEWAL_CHANCE = 1 / 16;

/**
 * Runs a CommonJS bundle from V8's code cache, which saves a quarter of a search and most of a Node start in a
 * commit. Where the cache cannot be read or written, the bundle is just compiled.
 */
export function runCached(bundle: string, cachePath: string, load: (name: string) => unknown): void {
  const { source, version } = readBundle(bundle);
  // V8 checks neither the source nor the cache's bytes, and may crash on either.
  const checksum = (data: Buffer): Buffer =>
    createHash("sha256").update(`${process.execPath} ${version}`).update(data).digest();
  const cachedData = readCache(cachePath, checksum);
  const script = new Script(`(function (require, __dirname, __filename) {${source}\n})`, {
    filename: bundle,
    ...(cachedData && { cachedData }),
  });
  if (!cachedData || script.cachedDataRejected || Math.random() < RENEWAL_CHANCE) {
    process.on("exit", () => writeCache(cachePath, script, checksum));
  }
  script.runInThisContext()(load, dirname(bundle), bundle);
}

/** Any write gives a file a new change time, which no program can set back. That is cheaper than hashing the source. */
function readBundle(path: string): { source: string; version: string } {
  const file = openSync(path, "r");
  try {
    const { ino, size, mtimeMs, ctimeMs } = fstatSync(file);
    return { source: readFileSync(file, "utf8"), version: `${ino} ${size} ${mtimeMs} ${ctimeMs}` };
  } finally {
    closeSync(file);
  }
}

function readCache(path: string, checksum: (data: Buffer) => Buffer): Buffer | undefined {
  try {
    const stored = readFileSync(path);
    const data = stored.subarray(CHECKSUM_BYTES);
    return checksum(data).equals(stored.subarray(0, CHECKSUM_BYTES)) ? data : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(path: string, script: Script, checksum: (data: Buffer) => Buffer): void {
  const temporary = `${path}.${process.pid}.cache`;
  try {
    accessSync(dirname(path), constants.W_OK);
    const data = script.createCachedData();
    try {
      writeFileSync(temporary, Buffer.concat([checksum(data), data]));
      renameSync(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // A read-only install, or a full disk.
  }
}
