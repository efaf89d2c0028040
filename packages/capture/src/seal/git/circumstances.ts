import { join } from "node:path";
import { revertedShas } from "@whytrail/extract";
import { type Commit, commitMessage, type ReflogStep, type Repo } from "@whytrail/git";
import type { WriteContext } from "@whytrail/history";
import { readIfPresent } from "@whytrail/system";
import { rebaseStartTime } from "../rebase/state.ts";
import { findCommit } from "./commits.ts";
import { pseudoRef } from "./next-commit.ts";

/** The squash, pick or revert that is under way. Git clears this once the commit is made. */
export interface OperationState {
  /** The commits that `merge --squash` joined. */
  squashed?: string[] | undefined;
  picked?: string | undefined;
  reverted?: string | undefined;
}

/** How a commit came about: by an amend, a pick, a revert, a squash or after a reset. */
export interface CommitCircumstances {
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

export async function readOperationState(repo: Repo): Promise<OperationState> {
  const squash = readIfPresent(join(repo.gitDir, "SQUASH_MSG"))?.toString();
  if (squash !== undefined) return { squashed: squash.match(/(?<=^commit )[0-9a-f]{40,64}$/gm) ?? [] };
  return {
    picked: await pseudoRef(repo, "CHERRY_PICK_HEAD"),
    reverted: await pseudoRef(repo, "REVERT_HEAD"),
  };
}

export async function readCircumstances(
  { repo, store }: WriteContext,
  commit: Commit,
  { steps, traces, replaced }: Pick<CommitCircumstances, "steps" | "replaced"> & { traces: OperationState },
): Promise<CommitCircumstances> {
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
