import { existsSync } from "node:fs";
import { gitRecords, type Repo } from "@whytrail/git";
import { filesSeenClean, readTrailers, statePath, type WriteContext } from "@whytrail/history";
import { type EntryCandidate, isInCommit } from "./candidates.ts";
import { isChangeInWorkTree } from "./undone-work.ts";

/** How far back the commit that an entry came from is sought. */
const STEPS_READ = 500;

/**
 * The candidates whose work was thrown away after their commit was undone. A file that has had changes ever since
 * counts as the same work, however it was rewritten. Any other must still hold some of the undone commit's lines.
 */
export async function findDiscarded(
  context: WriteContext,
  candidates: readonly EntryCandidate[],
  files: ReadonlySet<string>,
): Promise<EntryCandidate[]> {
  const doubtful = candidates.filter((candidate) => !hasStayedChanged(context.repo, candidate, files));
  const origins = doubtful.length > 0 ? await commitsInReflog(context.repo) : new Map<string, string>();
  const suspects = doubtful.filter(({ id }) => origins.has(id));
  for (const { id } of suspects) {
    // Later commits may have overwritten the lines of earlier ones, and all were undone together.
    if (await isChangeInWorkTree(context, origins.get(id) as string, files)) return [];
  }
  return suspects;
}

function hasStayedChanged(repo: Repo, candidate: EntryCandidate, files: ReadonlySet<string>): boolean {
  const clean = filesSeenClean(repo, candidate.id);
  // post-index-change.sh keeps this file, and starts to watch at the first write of the index after a soft reset.
  if (!clean) return isInCommit(candidate) && existsSync(statePath(repo, "orig-head"));
  return candidate.entry.changes.files.some((path) => files.has(path) && !clean.has(path));
}

/** By their entries' ids, the commits that HEAD has been at. */
async function commitsInReflog(repo: Repo): Promise<Map<string, string>> {
  const log = ["log", "-g", "-z", `-${STEPS_READ}`, "--no-show-signature", "--format=%H%n%B", "HEAD", "--"];
  const origins = new Map<string, string>();
  for (const step of (await gitRecords(repo.root, log)).reverse()) {
    for (const id of readTrailers(step).ids) origins.set(id, step.slice(0, step.indexOf("\n")));
  }
  return origins;
}
