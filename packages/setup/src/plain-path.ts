import { CONTEXT_DIR } from "@whytrail/history";
import { pathSteps, UserError } from "@whytrail/system";

/** `.context` itself may be a link of the user's own. One inside it may come from a clone, and lead anywhere. */
export function requirePlainPath(root: string, path: string): void {
  for (const { name, stats } of pathSteps(root, path)) {
    const isInTheWay = stats.isSymbolicLink()
      ? name !== CONTEXT_DIR
      : stats.isDirectory() === (name === path);
    if (!isInTheWay) continue;
    const kind = stats.isSymbolicLink() ? "a symbolic link" : stats.isDirectory() ? "a folder" : "a file";
    throw new UserError(
      `${name} is ${kind}, and whytrail needs that name. Move it away, then run this again.`,
    );
  }
}
