import { gitRecords, ObjectReader, type Repo } from "@whytrail/git";
import type { Conflict } from "@whytrail/search";
import { conflictsAnswer } from "@whytrail/search/answer";
import { type DiffRange, resolveRange } from "./diff.ts";

const BUDGET = 1000;

/** The title of the conflicts in a prompt's material. */
export const CONFLICTS_TITLE = "Conflicts with recorded decisions";

const LEAD =
  "A check without a model found that the change goes against these decisions, which are in force. It can be wrong. " +
  "A real conflict must be fixed, unless the stated aim of the work is to replace that decision.";

/** Where a diff goes against the decisions in force. Null when that could not be checked, which no run should stop for. */
export async function conflictsInDiff(repo: Repo, range: DiffRange): Promise<Conflict[] | null> {
  // Loaded late, with SQLite.
  const { checkTrees } = await import("@whytrail/search");
  const objects = new ObjectReader(repo.root);
  try {
    const { parent, commit } = await resolveRange(objects, repo, range);
    return await checkTrees(
      repo,
      { parent, commit, ownCommits: await commitsIn(repo, range) },
      { partial: true },
    );
  } catch {
    return null;
  } finally {
    objects.close();
  }
}

async function commitsIn({ root }: Repo, range: DiffRange): Promise<string[]> {
  if ("commit" in range) return gitRecords(root, ["rev-list", "-1", "--end-of-options", range.commit, "--"]);
  if (!range.from) return [];
  return gitRecords(root, [
    "rev-list",
    "--end-of-options",
    `${range.from}..${"to" in range ? range.to : "HEAD"}`,
    "--",
  ]);
}

/** For a reviewer. Empty when there are none, so that a change without conflicts costs no tokens. */
export function conflictsText(conflicts: readonly Conflict[] | null): string {
  if (conflicts === null) return "They could not be checked. That does not mean that there are none.";
  return conflictsAnswer(LEAD, conflicts, BUDGET);
}
