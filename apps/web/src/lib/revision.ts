import { listNotes, listStranded, logProblems } from "@whytrail/capture";
import { currentBranch, type Repo } from "@whytrail/git";
import { listPending, readConfig } from "@whytrail/history";
import { attempt } from "./attempt.ts";
import { readOverview } from "./entries.ts";
import { hashPageData } from "./hash-page-data.ts";
import { meaningStage } from "./meaning.ts";
import { dashboardRunHome } from "./runs/home.ts";
import { pageOfRuns } from "./runs/list.ts";

/**
 * A hash of the entries, notes, runs and settings, which open pages poll. It also changes when a problem appears
 * or is fixed.
 */
export async function readRevision(repo: Repo): Promise<string> {
  const state = await Promise.all([
    attempt(async () => [readConfig(repo), await currentBranch(repo), listPending(repo), meaningStage(repo)]),
    attempt(async () => [await listNotes(repo), await listStranded(repo), logProblems(repo)]),
    attempt(async () => {
      const { runs, damaged } = pageOfRuns(dashboardRunHome(repo), undefined, 1);
      return [
        runs.map(({ id, status, usage, recorded_at }) => [id, status, usage.calls, recorded_at]),
        damaged,
      ];
    }),
    attempt(async () => {
      const { revision, capturing } = await readOverview(repo.root);
      return [revision, capturing];
    }),
  ]);
  return hashPageData(state);
}
