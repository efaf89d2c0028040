import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Repo } from "@whytrail/git";
import { type Environment, listIfPresent, readIfPresent } from "@whytrail/system";

/** The folders of the repository's worktrees, and this one as the shell spells it through a link. It starts no git. */
export function worktreeFolders(repo: Repo, { PWD }: Environment): string[] {
  const records = join(repo.commonDir, "worktrees");
  const linked = listIfPresent(records).flatMap((name) => {
    const pointer = readIfPresent(join(records, name, "gitdir"))
      ?.toString()
      .trim();
    return pointer ? dirname(resolve(records, name, pointer)) : [];
  });
  const main = basename(repo.commonDir) === ".git" ? [dirname(repo.commonDir)] : [];
  const spelled = PWD && PWD !== repo.root && existsSync(PWD) && realpathSync(PWD) === repo.root ? [PWD] : [];
  return [...new Set([repo.root, ...spelled, ...main, ...linked])];
}
