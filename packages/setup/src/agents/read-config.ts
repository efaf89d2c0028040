import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { readNotCheckedOut } from "@whytrail/history";
import { isInside } from "@whytrail/system";
import { readBytes } from "../changes.ts";
import { BrokenConfig } from "./config-file.ts";

const MAX_BYTES = 1024 * 1024;

/** Undefined for a missing file. A clone may hold links, which must not lead a write out of the work tree. */
export function readInRepo(repo: Repo, fromRoot: string): string | undefined {
  const root = realpathSync(repo.root);
  const parts = fromRoot.split("/");
  let path = root;
  for (const [at, part] of parts.entries()) {
    path = join(path, part);
    if (!lstatSync(path, { throwIfNoEntry: false }))
      return readNotCheckedOut(repo.root, fromRoot)?.toString("latin1");
    if (!existsSync(path)) throw new BrokenConfig("is reached by a link that leads nowhere");
    path = realpathSync(path);
    if (!isInside(root, path) || isInside(join(root, ".git"), path))
      throw new BrokenConfig("is reached by a link that leads out of the repository");
    if (at < parts.length - 1 && !statSync(path).isDirectory())
      throw new BrokenConfig(`cannot be made, since ${part} is not a folder`);
  }
  const stats = statSync(path);
  if (!stats.isFile()) throw new BrokenConfig("is not a file");
  if (stats.size > MAX_BYTES) throw new BrokenConfig("is over 1 MB");
  const text = readBytes(path);
  if (text?.includes("\0")) throw new BrokenConfig("is not UTF-8");
  return text;
}
