import { readFileSync, statSync } from "node:fs";
import { parseSettings, type Repo } from "@whytrail/git";
import { removeIfPresent, statePath } from "@whytrail/history";
import { type Report, sealCommit } from "@whytrail/history/seal";

const STDIN = 0;

export async function postCommit(repo: Repo): Promise<Report> {
  // The shim adds a byte for each run, this one included.
  const runs = statePath(repo, "unfinished");
  const unfinished = (statSync(runs, { throwIfNoEntry: false })?.size ?? 1) - 1;
  const answers = readFileSync(STDIN, "utf8");
  if (!answers.endsWith("\0\0")) throw new Error("git could not list its remote branches and settings");
  const divider = answers.indexOf("-\n");
  const remoteTips = answers.slice(0, divider).split("\n");
  const report = await sealCommit(repo, {
    remoteTips,
    settings: parseSettings(answers.slice(divider + 2)),
    unfinished,
  });
  removeIfPresent(runs);
  return report;
}
