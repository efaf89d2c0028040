import type { Repo } from "@whytrail/git";
import { updateSearchIndex } from "@whytrail/search";

/** The commit hook knows only what the index has seen. What was just recorded is safe even if this fails. */
export const refreshIndex = (repo: Repo): Promise<void> =>
  updateSearchIndex(repo.root, { partial: true, quick: true }).catch(() => {});
