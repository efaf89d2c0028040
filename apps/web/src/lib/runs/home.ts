import { processLauncher, type RunHome, repoRunHome } from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import { currentLaunch } from "../repo.ts";

export function dashboardRunHome(repo: Repo): RunHome {
  const { worker, env } = currentLaunch();
  return repoRunHome(repo, processLauncher(worker), env);
}
