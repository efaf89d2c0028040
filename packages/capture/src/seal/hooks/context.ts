import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Commit, findSubtree, ObjectReader, ObjectStore, type Repo } from "@whytrail/git";
import {
  CONFIG_FILE,
  CONTEXT_DIR,
  createWriteContext,
  HISTORY_DIR,
  readGitSettings,
  type WriteContext,
} from "@whytrail/history";
import { parentTreeOf } from "../git/commits.ts";
import type { HookReport } from "./report.ts";

/** Runs a hook's work with an open repository. `anyOid` is the id of any object in it. */
export async function withHookContext(
  repo: Repo,
  anyOid: string,
  work: (context: WriteContext, report: HookReport) => Promise<void>,
): Promise<HookReport> {
  const report: HookReport = { lines: [], faults: [] };
  const objects = new ObjectReader(repo.root);
  try {
    const store = new ObjectStore(repo.root, objects, anyOid);
    await work(await createWriteContext(repo, store, await readGitSettings(repo)), report);
    return report;
  } finally {
    objects.close();
  }
}

/** Whether whytrail is set up on this commit's branch. A revert may be removing `.context/` itself. */
export async function isCapturing(
  { repo, store }: WriteContext,
  commit: Commit,
  isRevert: boolean,
): Promise<boolean> {
  if ([CONFIG_FILE, HISTORY_DIR].some((path) => existsSync(join(repo.root, path)))) return true;
  const tree = isRevert ? await parentTreeOf(store, commit) : commit.tree;
  return (await findSubtree(store, tree, CONTEXT_DIR)) !== undefined;
}
