import { join } from "node:path";
import { findSubtree, type Repo, runGit } from "@whytrail/git";
import {
  COMMITS_FILE,
  ENTRIES_DIR,
  HISTORY_DIR,
  PLAIN_PATHSPECS,
  safeWorkTreePath,
  type WriteContext,
} from "@whytrail/history";
import { errorMessage, readIfPresent } from "@whytrail/system";

/**
 * Why the history folder cannot be committed, or undefined if it can. With `isTracked`, git is asked only when an
 * ignore file mentions `.context`.
 */
export async function whyUncommittable(repo: Repo, isTracked: boolean): Promise<string | undefined> {
  try {
    safeWorkTreePath(repo.root, HISTORY_DIR);
  } catch (error) {
    return errorMessage(error);
  }
  const mentions = (path: string): boolean => readIfPresent(path)?.includes(".context") ?? false;
  const mayBeIgnored =
    !isTracked || [join(repo.root, ".gitignore"), join(repo.commonDir, "info", "exclude")].some(mentions);
  if (!mayBeIgnored) return undefined;
  const args = ["check-ignore", "--no-index", COMMITS_FILE, `${ENTRIES_DIR}/2000-01/entry.jsonl`];
  const { exitCode } = await runGit(repo.root, args, { okCodes: [1], env: PLAIN_PATHSPECS });
  return exitCode === 0 ? "git ignores .context/" : undefined;
}

export const SEALING_IS_OFF = "whytrail.seal is false";

/** Why an entry may not be staged for a commit of this tree, or undefined if it may. */
export async function whyNotStaged(
  { repo, store, maySeal }: WriteContext,
  tree: string,
): Promise<string | undefined> {
  return maySeal
    ? whyUncommittable(repo, Boolean(await findSubtree(store, tree, HISTORY_DIR)))
    : SEALING_IS_OFF;
}
