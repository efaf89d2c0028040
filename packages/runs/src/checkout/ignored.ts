import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { gitRecords, type Repo } from "@whytrail/git";
import { listIfPresent } from "@whytrail/history";
import { holdsSecrets } from "@whytrail/redact";
import { foldersOf, isInnerPath, leadsOutside, statsOf } from "./paths.ts";

export const DEPENDENCIES =
  /^(?:node_modules|bower_components|\.yarn|\.pnp\..+|\.?venv|__pypackages__|vendor|deps|Pods|\.dart_tool)$/;
/** Larger ones are caches and build folders, which the project's tools make again. */
const MAX_OTHER_BYTES = 64 * 1024 * 1024;
const MAX_OTHER_FILES = 5000;

/** What a checkout has beyond git's files, by path from its root. */
export interface Ignored {
  dependencies: string[];
  /** Named like secrets, as `.env` is. */
  settings: string[];
  others: string[];
}

export async function listIgnored(root: string, repo: Repo | undefined): Promise<Ignored> {
  const isDependency = (path: string): boolean =>
    path.split("/").some((name) => DEPENDENCIES.test(name)) ||
    [...foldersOf(path), path].some((folder) => existsSync(join(root, folder, "pyvenv.cfg")));
  const status = ["status", "--porcelain", "-z", "-uall", "--no-renames", "--ignored=matching"];
  const paths = repo
    ? (await gitRecords(root, ["--no-optional-locks", ...status]))
        .flatMap((record) => /^!! (.+?)\/?$/s.exec(record)?.[1] ?? linkedDependency(root, record))
        .filter((path) => isInnerPath(path) && !/^\.context(?:\/|$)/.test(path))
    : listIfPresent(root).filter(isDependency);
  const rest = paths.filter((path) => !isDependency(path));
  return {
    dependencies: paths.filter(isDependency),
    settings: rest.filter(holdsSecrets),
    others: rest.filter((path) => !holdsSecrets(path)),
  };
}

/** The pattern `node_modules/` does not ignore a link of that name, so git lists it as untracked. */
function linkedDependency(root: string, record: string): string[] {
  const path = record.slice(3);
  return record.startsWith("?? ") && DEPENDENCIES.test(basename(path)) && leadsOutside(root, path)
    ? [path]
    : [];
}

export function isSmall(path: string): boolean {
  const waiting = [path];
  let [files, bytes] = [0, 0];
  try {
    for (const next of waiting) {
      const stats = statsOf(next);
      bytes += Number(stats?.size ?? 0);
      if (++files > MAX_OTHER_FILES || bytes > MAX_OTHER_BYTES) return false;
      if (stats?.isDirectory()) for (const name of readdirSync(next)) waiting.push(join(next, name));
    }
  } catch {
    // Such as a database's folder, which another user owns.
    return false;
  }
  return true;
}
