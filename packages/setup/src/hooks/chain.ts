import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import type { HookSetup } from "./detect.ts";
import { hookFileName } from "./folder.ts";
import { forwardingFolder } from "./forward.ts";
import { type HookName, INDEX_HOOK } from "./line.ts";

/** The files that git goes through, in order. The last should hold our line. */
export function hookChain(repo: Repo, setup: HookSetup, hook: HookName): [string, ...string[]] {
  if (setup.isForwarded) return [join(forwardingFolder(repo), hook)];
  const path = join(setup.folder, hook);
  if (setup.husky?.isActive && hook !== INDEX_HOOK) return [path, join(setup.husky.folder, hook)];
  const name = hookFileName(setup.folder, hook);
  return name === hook ? [path] : [path, join(setup.folder, name)];
}
