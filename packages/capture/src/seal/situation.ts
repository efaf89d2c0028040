import { join } from "node:path";
import { revertedShas } from "@whytrail/extract";
import {
  type Commit,
  commitMessage,
  type ObjectStore,
  parseCommit,
  type ReflogStep,
  type Repo,
} from "@whytrail/git";
import type { SealContext } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { pseudoRef } from "./next-commit.ts";
import { rebaseStartTime } from "./rebase-state.ts";

/** What git keeps in its directory about a commit to come, and clears once it is made. */
export interface Traces {
  /** The commits that `merge --squash` joined. */
  squashed?: string[] | undefined;
  picked?: string | undefined;
  reverted?: string | undefined;
}

/** What led to a commit. */
export interface Situation {
  /** HEAD's steps before it, newest first. */
  steps: ReflogStep[];
  /** The commits that `merge --squash` joined, if it is such a commit. */
  squashed: string[] | undefined;
  /** The commits that it reverts. */
  reverted: string[];
  /** The commit that was cherry-picked. */
  picked: Commit | undefined;
  /** The commit that was amended. */
  replaced: Commit | undefined;
  /** The commit that HEAD was reset away from. */
  undone: Commit | undefined;
  /** In a stopped rebase: when it began. */
  rebaseStart: number | undefined;
}

export async function findCommit(store: ObjectStore, oid: string | undefined): Promise<Commit | undefined> {
  const object = oid ? await store.reader.read(oid) : undefined;
  return object?.type === "commit" ? parseCommit(object.oid, object.content) : undefined;
}

export async function readTraces(repo: Repo): Promise<Traces> {
  const squash = readIfPresent(join(repo.gitDir, "SQUASH_MSG"))?.toString();
  if (squash !== undefined) return { squashed: squash.match(/(?<=^commit )[0-9a-f]{40,64}$/gm) ?? [] };
  return {
    picked: await pseudoRef(repo, "CHERRY_PICK_HEAD"),
    reverted: await pseudoRef(repo, "REVERT_HEAD"),
  };
}

export async function readSituation(
  { repo, store }: SealContext,
  commit: Commit,
  { steps, traces, replaced }: Pick<Situation, "steps" | "replaced"> & { traces: Traces },
): Promise<Situation> {
  const left = steps.findIndex((step) => step.oid !== commit.parents[0]);
  const named = traces.squashed ? [] : revertedShas(commitMessage(commit));
  return {
    steps,
    squashed: traces.squashed,
    reverted: [...new Set([...named, ...(traces.reverted ? [traces.reverted] : [])])],
    picked: await findCommit(store, traces.picked),
    replaced,
    undone: await findCommit(
      store,
      steps[left - 1]?.message.startsWith("reset:") ? steps[left]?.oid : undefined,
    ),
    rebaseStart: rebaseStartTime(repo),
  };
}
