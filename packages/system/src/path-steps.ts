import { lstatSync, type Stats } from "node:fs";
import { join } from "node:path";

/** Each existing folder or file from `root` down to `path`, for callers to check: a clone may hold a link at any step. */
export function* pathSteps(root: string, path: string): Generator<{ name: string; stats: Stats }> {
  let name = "";
  for (const part of path.split("/")) {
    name += name ? `/${part}` : part;
    const stats = lstatSync(join(root, name), { throwIfNoEntry: false });
    if (!stats) return;
    yield { name, stats };
  }
}
