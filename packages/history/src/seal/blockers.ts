import { join } from "node:path";
import { errorMessage, type Repo, runGit, subtree } from "@whytrail/git";
import { readIfPresent } from "../files.ts";
import { COMMITS_FILE, ENTRIES_DIR, HISTORY_DIR } from "../paths.ts";
import { PLAIN_PATHSPECS } from "../store/lookup.ts";
import { checkedPath } from "./checked-path.ts";
import type { SealContext } from "./context.ts";

/** Why no commit can carry history here, if that is so. `isTracked` spares most commits the question to git. */
export async function whyUncommittable(repo: Repo, isTracked: boolean): Promise<string | undefined> {
  try {
    checkedPath(repo.root, HISTORY_DIR);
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

/** Why no commit of this tree may hold an entry, if that is so. */
export async function whyNotStaged(
  { repo, store, maySeal }: SealContext,
  tree: string,
): Promise<string | undefined> {
  return maySeal ? whyUncommittable(repo, Boolean(await subtree(store, tree, HISTORY_DIR))) : SEALING_IS_OFF;
}
