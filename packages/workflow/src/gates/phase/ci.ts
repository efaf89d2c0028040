import { join } from "node:path";
import { leftOut } from "@whytrail/history";
import { listIfPresent } from "@whytrail/system";
import { statsOf } from "@whytrail/workspace";

/** For a while after a push the host knows of no check, which reads like a project without CI. */
export function hasCiFiles(root: string): boolean {
  const folder = join(root, ".github", "workflows");
  const onDisk = statsOf(folder)?.isDirectory() ? listIfPresent(folder) : [];
  return [...onDisk, ...leftOut(root, ".github/workflows").keys()].some((name) => /\.ya?ml$/.test(name));
}
