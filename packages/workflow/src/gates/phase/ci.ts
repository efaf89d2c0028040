import { join } from "node:path";
import { filesNotCheckedOut } from "@whytrail/history";
import { listIfPresent } from "@whytrail/system";
import { lstatIfPresent } from "@whytrail/workspace";

/** For a while after a push the host knows of no check, which reads like a project without CI. */
export function hasCiFiles(root: string): boolean {
  const folder = join(root, ".github", "workflows");
  const onDisk = lstatIfPresent(folder)?.isDirectory() ? listIfPresent(folder) : [];
  return [...onDisk, ...filesNotCheckedOut(root, ".github/workflows").keys()].some((name) =>
    /\.ya?ml$/.test(name),
  );
}
