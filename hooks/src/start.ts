// Runs the hook bundle from V8's code cache. Compiling it anew would cost each commit most of a Node start.
import { readFileSync, renameSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

const bundle = `${__dirname}/hook.cjs`;
const state = `${process.argv[3]}/whytrail`;
const cachePath = `${state}/hook.cache`;
const source = `(function (require) {${readFileSync(bundle, "utf8")}\n})`;
// V8 checks its own version and the source's length, but not the source.
const stamp = Buffer.from(`${BUNDLE_HASH} ${process.execPath}\n`);

declare const BUNDLE_HASH: string;

function readCache(): Buffer | undefined {
  try {
    // If the last run died, a damaged cache may be why.
    if ((statSync(`${state}/unfinished`, { throwIfNoEntry: false })?.size ?? 0) > 1) return undefined;
    const cache = readFileSync(cachePath);
    return stamp.equals(cache.subarray(0, stamp.length)) ? cache.subarray(stamp.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(): void {
  const temporary = `${cachePath}.${process.pid}.tmp`;
  try {
    writeFileSync(temporary, Buffer.concat([stamp, script.createCachedData()]));
    renameSync(temporary, cachePath);
  } catch {
    if (statSync(temporary, { throwIfNoEntry: false })) unlinkSync(temporary);
  }
}

const cachedData = readCache();
const script = new Script(source, { filename: bundle, ...(cachedData && { cachedData }) });
// A cache holds the functions that have run so far. Renewing it now and then adds those of other kinds of commit.
if (!cachedData || script.cachedDataRejected || Math.random() < 1 / 16) process.on("exit", writeCache);
script.runInThisContext()(require);
