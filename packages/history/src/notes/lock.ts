import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import { withFileLock } from "../lock.ts";
import { CURRENT_DIR } from "../paths.ts";

/** Runs `work` while no other whytrail changes a log. The lock is in the work tree: sandboxes often protect `.git`. */
export function withNotesLock<T>(repo: Repo, work: () => T): T {
  return withFileLock(join(repo.root, CURRENT_DIR, "notes.lock"), work);
}
