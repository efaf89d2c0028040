import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { changeFromTexts, type FileTexts, isGuardedFile } from "@whytrail/check";
import { type ObjectReader, type Repo, readHeadOid } from "@whytrail/git";
import { decodeLossy, errorCode, pathSteps } from "@whytrail/system";
import { MAX_FILE_BYTES, queryGitRecords } from "../why/git.ts";
import type { ReadChange } from "./types.ts";

const MAX_BYTES = 32 * 1024 * 1024;
/** Finding moved files compares each deleted one with each new one. */
const MAX_PAIRS = 40_000;
const UNREAD = Symbol("too large, or not readable");

/** What the index or the work tree changes against HEAD. It writes nothing, not even a blob. */
export async function readUncommitted(
  repo: Repo,
  objects: ObjectReader,
  isStaged: boolean,
): Promise<ReadChange> {
  const status = [
    "status",
    "--porcelain",
    "-z",
    "--no-renames",
    "--ignore-submodules",
    isStaged ? "-uno" : "-uall",
  ];
  const [head, rows] = await Promise.all([
    readHeadOid(repo),
    queryGitRecords(repo, ["--no-optional-locks", ...status]),
  ]);
  const paths = new Set(rows.filter((row) => !isStaged || row[0] !== " ").map((row) => row.slice(3)));
  const blob = async (name: string): Promise<string | typeof UNREAD | undefined> => {
    const object = await objects.read(name);
    if (object?.type !== "blob") return undefined;
    return object.content.length > MAX_FILE_BYTES ? UNREAD : decodeLossy(object.content);
  };
  const read = async (path: string, side: "before" | "after"): ReturnType<typeof blob> => {
    if (side === "before") return head ? blob(`${head}:${path}`) : undefined;
    return isStaged ? blob(`:0:${path}`) : readWorkFile(repo, path);
  };
  const files: FileTexts[] = [];
  const unreadFiles: string[] = [];
  let bytes = 0;
  for (const path of paths) {
    if (path.endsWith("/") || !isGuardedFile({ path, status: "modified", binary: false, hunks: [] }))
      continue;
    const [before, after] =
      bytes > MAX_BYTES
        ? ([UNREAD, UNREAD] as const)
        : await Promise.all([read(path, "before"), read(path, "after")]);
    if (before === UNREAD || after === UNREAD) unreadFiles.push(path);
    else if (![before, after].some((text) => text?.includes("\0"))) {
      files.push({ path, before, after });
      bytes += (before?.length ?? 0) + (after?.length ?? 0);
    }
  }
  const change = changeFromTexts(withRenames(files), async (path, side) => {
    const text = await read(path, side);
    return text === UNREAD ? undefined : text;
  });
  return { change, unreadFiles, ownCommits: [] };
}

/** No link is followed, so nothing outside the repository is read. */
function readWorkFile({ root }: Repo, path: string): string | typeof UNREAD | undefined {
  for (const { stats } of pathSteps(root, path)) if (stats.isSymbolicLink()) return undefined;
  try {
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    return stats.size > MAX_FILE_BYTES ? UNREAD : decodeLossy(readFileSync(join(root, path)));
  } catch (error) {
    return errorCode(error) === "ENOTDIR" ? undefined : UNREAD;
  }
}

/** Git sees no rename until both sides are staged. As for git, half of the lines must be the same. */
function withRenames(files: FileTexts[]): FileTexts[] {
  const deleted = files.filter(({ before, after }) => before && after === undefined);
  const added = files.filter(({ before, after }) => after && before === undefined);
  if (deleted.length === 0 || deleted.length * added.length > MAX_PAIRS) return files;
  const linesOf = (text = ""): Set<string> => new Set(text.split(/\s*\n\s*/).filter(Boolean));
  const left = new Map(deleted.map((file) => [file, linesOf(file.before)]));
  const moved = new Set<FileTexts>();
  for (const file of added) {
    const lines = [...linesOf(file.after)];
    let best: { from: FileTexts; share: number } | undefined;
    for (const [from, old] of left) {
      const share = lines.filter((line) => old.has(line)).length / Math.max(lines.length, old.size);
      if (share >= 0.5 && share > (best?.share ?? 0)) best = { from, share };
    }
    if (!best) continue;
    Object.assign(file, { oldPath: best.from.path, before: best.from.before });
    left.delete(best.from);
    moved.add(best.from);
  }
  return files.filter((file) => !moved.has(file));
}
