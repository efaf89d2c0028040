import { lstatSync } from "node:fs";
import { join } from "node:path";

/** A cloned repository can hold a link that would lead a write out of the work tree. */
export function checkedPath(root: string, path: string): string {
  const parts = path.split("/");
  for (let depth = 1; depth <= parts.length; depth++) {
    const stats = lstatSync(join(root, ...parts.slice(0, depth)), { throwIfNoEntry: false });
    if (!stats) break;
    if (stats.isSymbolicLink()) throw new Error(`${parts.slice(0, depth).join("/")} is a symbolic link`);
  }
  if (parts.includes("..")) throw new Error(`${path} leaves the history folder`);
  return join(root, path);
}
