import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { findRepo, UserError } from "@whytrail/git";

/** A path as typed in `cwd`, from the repository's root. It need not exist any more. */
export async function pathInRepo(cwd: string, typed: string): Promise<string> {
  const root = realpathSync.native((await findRepo(cwd)).root);
  const here = resolve(realpathSync.native(cwd), typed);
  // Results show paths from the root, and people paste them back.
  const isFromRoot =
    !isAbsolute(typed) && !typed.startsWith("..") && !existsSync(here) && existsSync(join(root, typed));
  const path = relative(
    root,
    isFromRoot ? join(root, typed) : isAbsolute(typed) ? withRealFolders(here) : here,
  );
  if (isAbsolute(path) || path.split(sep)[0] === "..") {
    throw new UserError(`${typed} is outside the repository, ${root}. Give a path in it.`);
  }
  return path.split(sep).join("/");
}

function withRealFolders(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(withRealFolders(dirname(path)), basename(path));
}
