import { existsSync } from "node:fs";
import {
  cleanMessage,
  clearPrefetchedOutput,
  commitMessage,
  diffFolder,
  editTree,
  findTreeFile,
  type Repo,
  recentReflogSteps,
  type TreeChange,
} from "@whytrail/git";
import { HISTORY_DIR, isOwnEntry, type WriteContext, withTrailers } from "@whytrail/history";
import { whyNotStaged } from "../blockers.ts";
import { conflictWarnings } from "../conflicts/warnings.ts";
import { type Caller, hasOption, lastOption, messageCleanup, readCaller } from "../git/caller.ts";
import { readCircumstances, readOperationState } from "../git/circumstances.ts";
import { parentTreeOf } from "../git/commits.ts";
import { guessMessage, messagePath } from "../git/guess-message.ts";
import { indexTree, type NextCommit, nextCommit } from "../git/next-commit.ts";
import {
  awaitCommitFolder,
  claimCommitFolder,
  commitFolderPath,
  removeCommitFolder,
  type StagedEntry,
  writeStagedEntry,
} from "../handover/commit-folder.ts";
import { finishInterruptedCommit, hasDeferredCheckouts, runDeferredCheckouts } from "../handover/finish.ts";
import { writeShimFiles } from "../handover/shim-files.ts";
import { historyDelta } from "../plan/history-delta.ts";
import { prepareSealPlan } from "../plan/prepare.ts";
import { isCapturing, withHookContext } from "./context.ts";
import { stopIfEmpty } from "./empty-commit.ts";
import { contentsSuffix, planWarnings } from "./messages.ts";
import type { HookReport } from "./report.ts";

/**
 * pre-commit: works out the entry of the commit that git is about to make, and leaves it for the shim to stage. Git
 * treats it as part of the commit, so a pre-commit job that runs after ours sees it too.
 */
export async function stageEntry(repo: Repo, pid: number | undefined): Promise<HookReport> {
  let leftStaged: TreeChange[] = [];
  for (let tries = 0; !claimCommitFolder(repo, pid); tries++) {
    clearPrefetchedOutput();
    // Without the folder the entry will be pending.
    if (tries === 5 || !awaitCommitFolder(repo, pid)) return { lines: [], faults: [] };
    leftStaged = await finishInterruptedCommit(repo, pid);
  }
  try {
    // After a killed post-commit the index lacks its entry, which git would take for a change to commit.
    const isMended = hasDeferredCheckouts(repo) && !process.env.GIT_INDEX_FILE?.endsWith(".lock");
    if (isMended) {
      await withHookContext(repo, await indexTree(repo), runDeferredCheckouts);
      clearPrefetchedOutput();
    }
    const tree = await indexTree(repo);
    return await withHookContext(repo, tree, (context, report) =>
      planAndHandOver(context, readCaller(pid, context.settings), { tree, leftStaged, isMended }, report),
    );
  } finally {
    if (!existsSync(commitFolderPath(repo, "stage"))) removeCommitFolder(repo);
  }
}

async function planAndHandOver(
  context: WriteContext,
  caller: Caller,
  index: { tree: string; leftStaged: readonly TreeChange[]; isMended: boolean },
  report: HookReport,
): Promise<void> {
  const { repo, store, redactor, settings } = context;
  // `git hook run`, or a library that runs under some other git command.
  if (caller.command && !["commit", "merge"].includes(caller.command.name)) return;
  const next = await nextCommit(
    context,
    caller,
    await withoutAbandoned(context, index.tree, index.leftStaged),
  );
  if (!(await isCapturing(context, next.commit, false)) || lacksMessageFile(context, caller)) return;
  if (await changesNothing(context, caller, next)) {
    // Git read the index before this hook repaired it, and would make an empty commit.
    report.stopsCommit = index.isMended && caller.options !== undefined;
    if (report.stopsCommit) report.lines.push("nothing to commit");
    return;
  }
  const draft = await guessMessage(context, caller, next.amended);
  const cleanup = messageCleanup(caller, settings, draft ?? "");
  const commit = { ...next.commit, rawMessage: cleanMessage(draft ?? "", cleanup) };
  const known = {
    steps: await recentReflogSteps(repo),
    traces: await readOperationState(repo),
    replaced: next.amended,
  };
  const situation = await readCircumstances(context, commit, known);
  if (await stopIfEmpty(context, caller, commit, situation, report)) return;
  if (await whyNotStaged(context, commit.tree)) return;
  // Without the command line an amend is only a guess, and a wrong one would change the previous commit's entry. The
  // entry will be pending.
  if (next.amended && !caller.options) return;
  if (draft === undefined && (await bringsForeignEntry(context, next))) return;

  const awaitsMessage = draft === undefined;
  const plan = await prepareSealPlan(context, { commit, situation, awaitsMessage, isStaged: true }, report);
  const tree = await plan.draft.finish();
  const files = await diffFolder(store, HISTORY_DIR, commit.tree, tree);
  const { own, unstaged, chores } = plan;
  const sealedTree = unstaged.paths.length === 0 ? tree : undefined;
  const checked = { commit, own: own?.entry, extracted: plan.changes, sealedTree };
  const staged: StagedEntry = {
    version: 1,
    after: next.current?.oid,
    fromTree: commit.tree,
    files,
    unstaged,
    taken: [...plan.taken],
    chores,
    awaitsQuotes: plan.quoted.awaitsMessage,
    warnings: planWarnings(context, plan),
    // A message that is still to be written may supersede a decision.
    conflicts: awaitsMessage ? undefined : { tree, lines: await conflictWarnings(context, checked, report) },
    ...(own && { own: { entry: own.entry, sources: own.sources } }),
  };
  writeStagedEntry(repo, staged);
  const trailed = (text: string): string =>
    own && commit.rawMessage ? withTrailers(text, own.id, own.refs) : text;
  // A message with a secret is not copied anywhere, and is left to the hook that warns of it.
  const isShared = draft !== undefined && redactor.text(commitMessage(commit)) === commitMessage(commit);
  await writeShimFiles(
    context,
    staged,
    index.tree === commit.tree ? files : await diffFolder(store, HISTORY_DIR, index.tree, tree),
    {
      tree,
      parents: commit.parents,
      message: isShared ? { draft, trailed: trailed(draft), final: trailed(commit.rawMessage) } : undefined,
      held: own && contentsSuffix(own.entry),
      isAlone: unstaged.paths.length === 0 && !hasDeferredCheckouts(repo),
    },
  );
}

/** The index's tree without what a commit that was killed left staged. */
async function withoutAbandoned(
  { store }: WriteContext,
  tree: string,
  files: readonly TreeChange[],
): Promise<string> {
  const edits = new Map<string, TreeChange["before"]>();
  for (const { path, before, after } of files) {
    if ((await findTreeFile(store, tree, path))?.oid === after?.oid) edits.set(path, before);
  }
  if (edits.size === 0) return tree;
  const cleaned = await editTree(store, tree, edits);
  store.save();
  return cleaned;
}

// Git notices a missing message file or an empty commit only after pre-commit, and stops before the hook that unstages
// the entry. So the next two functions check first.

function lacksMessageFile({ repo }: WriteContext, caller: Caller): boolean {
  const file = lastOption(caller, "file") ?? lastOption(caller, "template");
  return !!file && file !== "-" && !file.startsWith("/dev/") && !existsSync(messagePath(repo.root, file));
}

async function changesNothing(
  { store }: WriteContext,
  caller: Caller,
  { commit }: NextCommit,
): Promise<boolean> {
  if (hasOption(caller, "allow-empty") || commit.parents.length > 1) return false;
  const parentTree = await parentTreeOf(store, commit);
  return parentTree ? parentTree === commit.tree : (await store.read(commit.tree)).length === 0;
}

/** Only the message tells whether another tool's entry is this commit's own. */
async function bringsForeignEntry({ store }: WriteContext, { commit }: NextCommit): Promise<boolean> {
  if (commit.parents.length > 1) return false;
  const { added } = await historyDelta(store, await parentTreeOf(store, commit), commit.tree);
  return added.some(({ entry }) => entry && !isOwnEntry(entry));
}
