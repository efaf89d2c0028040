import { rmSync, statSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { type Report, sealCommit } from "@whytrail/history/seal";

export async function postCommit(repo: Repo): Promise<Report> {
  // The shim adds a byte for each run, this one included.
  const runs = statePath(repo, "unfinished");
  const unfinished = (statSync(runs, { throwIfNoEntry: false })?.size ?? 1) - 1;
  const report = await sealCommit(repo, unfinished);
  rmSync(runs, { force: true });
  return report;
}
