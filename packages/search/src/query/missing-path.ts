import { existsSync } from "node:fs";
import { join } from "node:path";
import { cleanPath } from "../build/entries/entry-text.ts";
import { knownRepo } from "../known-repo.ts";
import type { EntryQuery, IndexOptions } from "../types.ts";
import { queryGit } from "../why/git.ts";
import { withIndex } from "../with-index.ts";
import { type CheckedQuery, isOnlyCovered } from "./filters.ts";

/**
 * An entry that lists `src` or `src/*` is about every file in there, but not about one that never was. The cheap
 * tests come first, since git walks the whole history to say no.
 */
export async function checkPath(
  cwd: string,
  query: EntryQuery,
  options: IndexOptions,
): Promise<CheckedQuery> {
  const path = cleanPath(query.path ?? "");
  if (!path || query.plannedPath) return query;
  const repo = await knownRepo(cwd);
  // A glob is as real as the folder before its first star.
  const fixed = path.includes("*") ? path.slice(0, path.lastIndexOf("/", path.indexOf("*")) + 1) : path;
  if (existsSync(join(repo.root, fixed))) return query;
  if (!(await withIndex(cwd, options, (db) => isOnlyCovered(db, path)))) return query;
  const isOutside = fixed.split("/").includes("..");
  return {
    ...query,
    isPathMissing: isOutside || !(await queryGit(repo, ["rev-list", "-1", "--all", "--", fixed])),
  };
}
