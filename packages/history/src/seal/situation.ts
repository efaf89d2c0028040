import {
  type Commit,
  commitMessage,
  loadCommit,
  type ObjectStore,
  parseCommit,
  type ReflogStep,
  type Repo,
  recentSteps,
} from "@whytrail/git";
import { revertedShas } from "../extract/message/reverts.ts";
import { readIfPresent, removeIfPresent } from "../files.ts";
import { statePath } from "../paths.ts";
import { readTrailers } from "../store/trailers.ts";
import { rebaseStartTime } from "./rebase-state.ts";

/** What led to the commit at HEAD. By post-commit git has cleared most traces, so the shim noted some. */
export interface Situation {
  steps: ReflogStep[];
  /** The id that prepare-commit-msg put in this message. */
  freshId: string | undefined;
  isSquash: boolean;
  isRevert: boolean;
  /** The commit that was cherry-picked. */
  picked: Commit | undefined;
  /** The commit that was amended. */
  replaced: Commit | undefined;
  /** The commit that HEAD was reset away from. */
  undone: Commit | undefined;
  /** The commits that `merge --squash` joined. */
  squashed: string[];
  /** In a stopped rebase: when it began. */
  rebaseStart: number | undefined;
}

export async function findCommit(store: ObjectStore, oid: string | undefined): Promise<Commit | undefined> {
  const object = oid ? await store.reader.read(oid) : undefined;
  return object?.type === "commit" ? parseCommit(object.oid, object.content) : undefined;
}

export async function readSituation(repo: Repo, store: ObjectStore, head: Commit): Promise<Situation> {
  const logged = await recentSteps(repo);
  const steps = logged[0]?.oid === head.oid ? logged : [];
  const path = statePath(repo, "prepared");
  const [, id, kind, source] = readIfPresent(path)?.toString().trim().split(" ") ?? [];
  removeIfPresent(path);
  const message = commitMessage(head);
  const reset = steps.findIndex((step, at) => at > 0 && step.oid !== head.parents[0]);
  return {
    steps,
    freshId: readTrailers(message).ids.find((named) => named === id),
    isSquash: kind === "squash",
    isRevert: kind === "revert" || revertedShas(message).length > 0,
    picked: await findCommit(store, kind === "pick" ? source : undefined),
    replaced: await amended(store, head, steps),
    undone: await findCommit(
      store,
      steps[reset - 1]?.message.startsWith("reset:") ? steps[reset]?.oid : undefined,
    ),
    squashed: kind === "squash" ? squashedCommits(repo) : [],
    rebaseStart: rebaseStartTime(repo),
  };
}

function squashedCommits(repo: Repo): string[] {
  const path = statePath(repo, "prepared-squash");
  const commits =
    readIfPresent(path)
      ?.toString()
      .match(/^[0-9a-f]{40,64}$/gm) ?? [];
  removeIfPresent(path);
  return commits;
}

async function amended(
  store: ObjectStore,
  head: Commit,
  [last, previous]: ReflogStep[],
): Promise<Commit | undefined> {
  if (!last || !previous || previous.oid === head.parents[0]) return undefined;
  // GIT_REFLOG_ACTION can hide the word "amend", so anything not known to be a plain commit is judged by its parents.
  if (/^commit( \(initial\))?:/.test(last.message)) return undefined;
  const before = await loadCommit(store, previous.oid);
  return last.message.startsWith("commit (amend)") || before.parents.join() === head.parents.join()
    ? before
    : undefined;
}
