import { addMissedEntries } from "@whytrail/capture";
import { findRepo } from "@whytrail/git";
import { type SetupChange, SetupChanges } from "./changes.ts";
import { isSetUp } from "./doctor/doctor.ts";
import { commitsToCheck } from "./doctor/recent-commits.ts";
import { installHooks } from "./hooks/install.ts";
import { type Installation, linkClone } from "./link.ts";
import { keepOutOfPackages } from "./packagers.ts";

/** Installs the hooks again, and gives pending entries to this user's trailers that have none. It makes no commit. */
export async function repairSetup(cwd: string, installation: Installation): Promise<SetupChange[]> {
  const repo = await findRepo(cwd);
  if (!(await isSetUp(repo))) return [];
  const changes = new SetupChanges(repo);
  await installHooks(changes, {});
  await linkClone(changes, installation);
  keepOutOfPackages(changes);
  const orphans = (await commitsToCheck(repo)).filter(
    (commit) => commit.id && commit.isOwn && !commit.hasEntry,
  );
  if (orphans.length > 0)
    await addMissedEntries(
      repo,
      orphans.map((commit) => commit.oid),
    );
  const described = orphans.map(
    ({ oid }): SetupChange => ({ action: "created", target: `a pending entry for ${oid.slice(0, 7)}` }),
  );
  return [...changes.list, ...described];
}
