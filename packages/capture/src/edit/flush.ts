import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, isOn, type Repo, readGitConfig, recentReflogSteps } from "@whytrail/git";
import { HistoryDraft, listPending } from "@whytrail/history";
import { errorMessage, UserError } from "@whytrail/system";
import { whyUncommittable } from "../seal/blockers.ts";
import { moveHead } from "../seal/checkout/move-head.ts";
import { markCarried, recoverLostEntries } from "../seal/pending/lost-entries.ts";
import { addCarried, groupPending, linesToCarry } from "../seal/pending/store-in-next-commit.ts";
import { recoverMissedCommits } from "../seal/pending/unrecorded-commits.ts";
import { carryVerdicts, markVerdictsCarried } from "../seal/pending/verdicts.ts";
import { applyCorrections } from "../seal/plan/corrections.ts";
import { withHistory } from "./with-history.ts";

const MESSAGE = "chore: store pending decisions";
const UNDER_WAY = [
  "rebase-merge",
  "rebase-apply",
  "sequencer",
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
];

export interface Flushed {
  /** Absent when there was nothing to commit. */
  commit?: string;
  stored: number;
  verdicts: number;
  /** Entries that still wait, because their commits are not on this branch. */
  elsewhere: number;
}

/** Commits the pending entries of this branch and the waiting verdicts, and nothing else: staged work stays staged. */
export function flushPending(repo: Repo): Promise<Flushed> {
  return withHistory(repo, async (context, head) => {
    await recoverLostEntries(context, head.oid, head.oid);
    await recoverMissedCommits(context, head.oid, await recentReflogSteps(repo));
    const { ofAncestors } = await groupPending(context, head.oid);
    const draft = new HistoryDraft(context, head.tree, head.tree);
    await applyCorrections(draft, ofAncestors);
    const lines = await linesToCarry(context, draft, ofAncestors, head.oid);
    let commit: string | undefined;
    await addCarried(draft, lines);
    const verdicts = await carryVerdicts(context, draft);
    const toTree = await draft.finish();
    if (toTree !== head.tree) {
      await requireCommittable(repo);
      context.store.save();
      commit = await commitTree(repo, toTree, head.oid);
      const move = { from: head.oid, to: commit, fromTree: head.tree, toTree };
      await moveHead(context, { ...move, reflogMessage: `commit: ${MESSAGE}`, isSameStep: false }).catch(
        (error: unknown) => {
          throw new UserError(
            `Nothing was committed (${errorMessage(error)}). The entries are still pending.`,
          );
        },
      );
    }
    markCarried(repo, ofAncestors, commit ?? head.oid);
    markVerdictsCarried(repo, verdicts);
    const elsewhere = listPending(repo).flatMap((pending) => pending.lines).length;
    return { ...(commit && { commit }), stored: lines.length, verdicts: verdicts.length, elsewhere };
  });
}

async function requireCommittable(repo: Repo): Promise<void> {
  if (UNDER_WAY.some((name) => existsSync(join(repo.gitDir, name)))) {
    throw new UserError("git is in the middle of a rebase, merge, pick or revert. Finish or abort it first.");
  }
  const blocker = await whyUncommittable(repo, false);
  if (blocker) throw new UserError(`No commit can hold the entries, because ${blocker}. They stay pending.`);
}

async function commitTree(repo: Repo, tree: string, parent: string): Promise<string> {
  // Unlike `git commit`, commit-tree does not look at this setting.
  const signs = isOn((await readGitConfig(repo.root, "^commit\\.gpgsign$")).get("commit.gpgsign"), false);
  return git(repo.root, ["commit-tree", ...(signs ? ["-S"] : []), "-p", parent, "-m", MESSAGE, tree]);
}
