import { gitRecords, type Repo } from "@whytrail/git";
import { readTrailers } from "../store/trailers.ts";
import type { Candidate } from "./candidates.ts";
import type { SealContext } from "./context.ts";
import { changeSurvives } from "./survival.ts";

/** How far back the commit that an entry came from is sought. */
const STEPS_READ = 500;

/**
 * Those of the candidates whose work was thrown away after their commit was undone: `reset --hard` spares an entry that
 * is untracked or left over. The reflog does not say which reset was hard, so it also takes that nothing of their lines
 * is left in `files`. With no second reset, other lines are the same work, rewritten.
 */
export async function findDiscarded(
  context: SealContext,
  candidates: readonly Candidate[],
  files: ReadonlySet<string>,
): Promise<Candidate[]> {
  const origins = candidates.length > 0 ? await resetTwice(context.repo) : new Map<string, string>();
  const suspects = candidates.filter(({ id }) => origins.has(id));
  for (const { id } of suspects) {
    // A hard reset would have taken them all.
    if (await changeSurvives(context, origins.get(id) as string, files)) return [];
  }
  return suspects;
}

/** By their entries' ids, the commits that HEAD was last at two or more resets ago. */
async function resetTwice(repo: Repo): Promise<Map<string, string>> {
  const log = [
    "log",
    "-g",
    "-z",
    `-${STEPS_READ}`,
    "--no-show-signature",
    "--format=%H %gs%n%B",
    "HEAD",
    "--",
  ];
  const seen = new Set<string>();
  const origins = new Map<string, string>();
  let resets = 0;
  for (const step of await gitRecords(repo.root, log)) {
    const oid = step.slice(0, step.indexOf(" "));
    for (const id of readTrailers(step).ids) {
      if (resets >= 2 && !seen.has(id)) origins.set(id, oid);
      seen.add(id);
    }
    if (step.startsWith(" reset:", oid.length)) resets++;
  }
  return origins;
}
