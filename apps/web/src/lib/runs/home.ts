import { processLauncher, type RunHome, repoRunHome } from "@whytrail/engine";
import type { Repo } from "@whytrail/git";
import { getLaunch } from "../../server/launch.ts";
import { refusalText } from "../../server/refusal-page.ts";
import { AccessError } from "../repo.ts";

export function dashboardRunHome(repo: Repo): RunHome {
  const launch = getLaunch();
  if (!launch) throw new AccessError(refusalText("signed-out"));
  return repoRunHome(repo, processLauncher(launch.worker), launch.env);
}
