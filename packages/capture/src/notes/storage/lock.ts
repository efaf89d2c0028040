import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { CURRENT_DIR } from "@whytrail/history";
import { withFileLock } from "@whytrail/system";
import { firstLink } from "./folders.ts";

/** Runs `work` while no other whytrail changes a log. The lock is in the work tree: sandboxes often protect `.git`. */
export function withNotesLock<T>(repo: Repo, work: () => T): T {
  const folder = join(repo.root, CURRENT_DIR);
  // Without the folder there is no log, and making it could stand in the way of `git stash pop`.
  return existsSync(folder) && !firstLink(repo, CURRENT_DIR)
    ? withFileLock(join(folder, "notes.lock"), work)
    : work();
}
