import { join } from "node:path";
import { pathSteps } from "@whytrail/system";

/**
 * The absolute path. Throws for `..` or a symbolic link, by which a cloned repository could lead a write out of the
 * work tree.
 */
export function safeWorkTreePath(root: string, path: string): string {
  for (const { name, stats } of pathSteps(root, path)) {
    if (stats.isSymbolicLink()) throw new Error(`${name} is a symbolic link`);
  }
  if (path.split("/").includes("..")) throw new Error(`${path} leaves the history folder`);
  return join(root, path);
}
