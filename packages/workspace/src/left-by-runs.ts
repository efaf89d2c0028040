import { existsSync, realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { canRemove, listRuns, type RunHome } from "@whytrail/engine";
import { workFolders } from "./checkout/locations.ts";
import { listWorktrees } from "./checkout/worktree.ts";

/** What runs have left, each with the way to remove it. Any of it may be the only copy of someone's work. */
export async function leftByRuns(home: RunHome): Promise<string[]> {
  const { runs, total } = listRuns(home);
  const open = runs.filter((run) => !canRemove(run));
  return [
    ...open.map(
      ({ id, status }) =>
        `Run ${id} is ${status}, and may hold copies of your files. \`whytrail runs cancel ${id}\` ends it.`,
    ),
    ...(await ownWorktrees(home)).map(
      (root) => `A run's worktree stays in ${root}. \`git worktree remove\` deletes it.`,
    ),
    ...(total > 0
      ? [`Records of runs: ${total}. They stay in ${home.folder}, which you can delete once all have ended.`]
      : []),
  ];
}

async function ownWorktrees({ repo, env }: RunHome): Promise<string[]> {
  const folders = workFolders(env).flatMap((one) => (existsSync(one) ? join(realpathSync(one), sep) : []));
  if (!repo || folders.length === 0) return [];
  return (await listWorktrees(repo))
    .map(({ root }) => root)
    .filter((root) => folders.some((folder) => root.startsWith(folder)));
}
