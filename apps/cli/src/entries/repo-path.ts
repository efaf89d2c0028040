import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { findRepo } from "@whytrail/git";
import { pathWithin, UserError } from "@whytrail/system";

/** A path as typed in `cwd`, from the repository's root. It need not exist any more. */
export async function pathInRepo(cwd: string, typed: string): Promise<string> {
  const root = realpathSync.native((await findRepo(cwd)).root);
  const here = resolve(realpathSync.native(cwd), typed);
  // Results show paths from the root, and people paste them back.
  const isFromRoot =
    !isAbsolute(typed) && !typed.startsWith("..") && !existsSync(here) && existsSync(join(root, typed));
  const path = pathWithin(
    root,
    isFromRoot ? join(root, typed) : isAbsolute(typed) ? withRealFolders(here) : here,
  );
  if (path === undefined) {
    throw new UserError(`${typed} is outside the repository, ${root}. Give a path in it.`);
  }
  return path;
}

/**
 * The path with its symbolic links resolved, as far as it exists: the file, or its folder, may not have been
 * written yet.
 */
export function withRealFolders(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(withRealFolders(dirname(path)), basename(path));
}
