import { type Commit, ObjectReader, ObjectStore, parseCommit, type Repo } from "@whytrail/git";
import { createWriteContext, readGitSettings, type WriteContext } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { requireInitialised } from "../notes/storage/folders.ts";
import { finishInterruptedCommit, runDeferredCheckouts } from "../seal/handover/finish.ts";

/** Runs a command that changes the history, after finishing what a killed hook left. Unlike a hook, it refuses a broken config. */
export async function withHistory<T>(
  repo: Repo,
  use: (context: WriteContext, head: Commit) => Promise<T>,
): Promise<T> {
  await requireInitialised(repo);
  await finishInterruptedCommit(repo);
  const objects = new ObjectReader(repo.root);
  try {
    const head = await objects.read("HEAD");
    if (!head) throw new UserError("This branch has no commits yet. Commit something first.");
    const context = await createWriteContext(
      repo,
      new ObjectStore(repo.root, objects, head.oid),
      await readGitSettings(repo),
    );
    if (context.configError) throw new UserError(context.configError);
    await runDeferredCheckouts(context);
    return await use(context, parseCommit(head.oid, head.content));
  } finally {
    objects.close();
  }
}
