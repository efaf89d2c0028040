import { createHash } from "node:crypto";
import { createReadStream, lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { type Repo, runGit } from "@whytrail/git";
import { CONTEXT_DIR } from "@whytrail/history";
import { isSecretsFile } from "@whytrail/redact";
import { errorCode } from "@whytrail/system";
import { blobHash, blobId } from "@whytrail/workspace";

export const CACHES = /(^|\/)(__pycache__|\.(pytest|mypy|ruff)_cache|\.DS_Store)(\/|$)/;
const MAX_TEXT_BYTES = 16 * 1024 * 1024;
const FILES_A_TURN = 500;
/** On a coarse clock, a file this young could change again and keep its times. */
const SETTLED_MS = 2500;

type Known = Map<string, { stamp: string; hash: string }>;
/** By checkout, so that a page that polls reads only what changed. */
const remembered = new Map<string, Known>();

/**
 * A digest of the names and contents of all files that git does not ignore, whatever their modes and line ends, committed or not.
 * It reads them itself, since `git add`, `diff` and `status` would run the repository's filters.
 */
export async function codeDigest(repo: Repo): Promise<string> {
  const files = await listFiles(repo);
  const before = remembered.get(repo.root);
  const known: Known = new Map();
  const root = Buffer.from(`${repo.root}/`);
  const sum = createHash("sha256");
  for (const [count, name] of [...files.keys()].sort().entries()) {
    if (count % FILES_A_TURN === FILES_A_TURN - 1) await setImmediate();
    const path = Buffer.concat([root, Buffer.from(name, "latin1")]);
    let hash = files.get(name);
    try {
      const stats = lstatSync(path);
      if (stats.isFile() || stats.isSymbolicLink()) {
        const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
        const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
        const old = before?.get(name);
        hash = old?.stamp === stamp ? old.hash : await idOf(path, stats);
        if (isSettled) known.set(name, { stamp, hash });
      }
    } catch (error) {
      if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) throw error;
    }
    if (hash) sum.update(`${name}\0${hash}\0`);
  }
  remembered.set(repo.root, known);
  return sum.digest("hex");
}

/** Names are bytes. A submodule, or a file that a sparse checkout leaves out, comes with its id in the index. */
async function listFiles(repo: Repo): Promise<Map<string, string | undefined>> {
  const flags = ["-z", "-t", "--stage", "--others", "--exclude-standard", "--exclude=node_modules"];
  const { stdout } = await runGit(repo.root, ["-c", "core.fsmonitor=false", "ls-files", ...flags]);
  const lines = stdout.toString("latin1").split("\0").filter(Boolean);
  const entries = lines.flatMap((line): [string, string | undefined][] => {
    const [tag, mode, id] = line.split(" ", 3);
    if (tag === "?") return isSecretsFile(line.slice(2)) ? [] : [[line.slice(2), undefined]];
    return [[line.slice(line.indexOf("\t") + 1), tag === "S" || mode === "160000" ? id : undefined]];
  });
  return new Map(entries.filter(([name]) => !name.startsWith(`${CONTEXT_DIR}/`) && !CACHES.test(name)));
}

/** As git would name it with `\n` for line ends. A link is its target, which is how Windows checks one out. */
async function idOf(path: Buffer, stats: Stats): Promise<string> {
  if (stats.size > MAX_TEXT_BYTES) {
    const hash = blobHash(stats.size);
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return hash.digest("hex");
  }
  const bytes = stats.isSymbolicLink() ? readlinkSync(path, "buffer") : readFileSync(path);
  const isCrlfText = bytes.includes("\r\n") && !bytes.includes(0);
  const content = isCrlfText
    ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1")
    : bytes;
  return blobId(content);
}
