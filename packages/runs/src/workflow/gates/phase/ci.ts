import { join } from "node:path";
import { listIfPresent } from "@whytrail/history";
import { statsOf } from "../../../checkout/paths.ts";

/** For a while after a push the host knows of no check, which reads like a project without CI. */
export function hasCiFiles(root: string): boolean {
  const folder = join(root, ".github", "workflows");
  return !!statsOf(folder)?.isDirectory() && listIfPresent(folder).some((name) => /\.ya?ml$/.test(name));
}
