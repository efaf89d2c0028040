import { lstatSync, readlinkSync, type Stats } from "node:fs";
import { join } from "node:path";
import { gitRecords, type Repo } from "@whytrail/git";
import { CURRENT_DIR, HISTORY_DIR } from "@whytrail/history";
import { readStart } from "@whytrail/system";
import { MAX_HASHED_BYTES } from "../match/edit-hashes.ts";

export interface UncommittedFile {
  path: string;
  /** Its blob at HEAD. */
  oldOid?: string;
  state: "staged" | "unstaged" | "untracked";
  /** Undefined for a file that was deleted. */
  modifiedAt: number | undefined;
}

/** Untracked files that are seldom meant for a commit. */
const SCRATCH = [
  /(?:^|\/)(?:\.env[^/]*|\.DS_Store|\.idea|\.vscode|\.claude|node_modules|__pycache__|coverage|scratch|te?mp)(?:\/|$)/,
  /(?:^|[/._-])(?:scratch|junk|stray|te?mp|todo|notes?|plan|debug|out(?:put)?)(?:\.(?:md|txt|json))?$/i,
  /(?:\.(?:log|bak|orig|rej|swp|pid|patch|diff|local)|~)$/,
];

export function isScratch({ path, state }: UncommittedFile): boolean {
  return state === "untracked" && SCRATCH.some((shape) => shape.test(path));
}

/** What differs from HEAD in the work tree or the index. It writes nothing, so it runs no hook and takes no lock. */
export async function uncommittedFiles(repo: Repo): Promise<UncommittedFile[]> {
  const args = ["status", "--porcelain=v2", "-z", "-uall", "--no-renames", "--ignore-submodules=dirty"];
  const rows = await gitRecords(repo.root, ["--no-optional-locks", ...args]);
  const files = new Map<string, UncommittedFile>();
  for (const fields of rows.map((row) => row.split(" "))) {
    const [kind = "", change = ""] = fields;
    const [pathAt, oidAt] = { "1": [8, 6], u: [10, 8], "?": [1] }[kind] ?? [];
    const path = fields.slice(pathAt).join(" ");
    const isOurs = [HISTORY_DIR, CURRENT_DIR].some((folder) => path.startsWith(`${folder}/`));
    if (!pathAt || isOurs || files.has(path)) continue;
    const oldOid = oidAt ? fields[oidAt] : undefined;
    files.set(path, {
      path,
      ...(oldOid && /[^0]/.test(oldOid) && { oldOid }),
      state: kind === "?" ? "untracked" : change.startsWith(".") ? "unstaged" : "staged",
      modifiedAt: statWorkFile(repo, path)?.mtimeMs,
    });
  }
  return [...files.values()];
}

export function statWorkFile(repo: Repo, path: string): Stats | undefined {
  try {
    return lstatSync(join(repo.root, path));
  } catch {
    return undefined;
  }
}

/** The start of a file in the work tree, as git would read it. Undefined when it is gone. */
export function readWorkFile(repo: Repo, path: string): Buffer | undefined {
  const stats = statWorkFile(repo, path);
  try {
    if (stats?.isSymbolicLink()) return readlinkSync(join(repo.root, path), "buffer");
    if (stats?.isFile()) return readStart(join(repo.root, path), Math.min(stats.size, MAX_HASHED_BYTES));
  } catch {
    // A file that cannot be read is known by its path alone.
  }
  return stats && Buffer.alloc(0);
}
