import { existsSync } from "node:fs";
import {
  cleanMessage,
  commitMessage,
  diffFolder,
  editTree,
  forgetAnswers,
  type Repo,
  recentSteps,
  type TreeChange,
  treeFile,
} from "@whytrail/git";
import { HISTORY_DIR, isOurs, type SealContext, withTrailers } from "@whytrail/history";
import { whyNotStaged } from "./blockers.ts";
import { type Caller, cleanupFor, hasOption, optionOf, readCaller } from "./caller.ts";
import { historyDelta } from "./delta.ts";
import { stopIfEmpty } from "./empty.ts";
import { guessMessage, messagePath } from "./guess-message.ts";
import { inHook, isCapturing } from "./hook-session.ts";
import { indexTree, type NextCommit, nextCommit } from "./next-commit.ts";
import { planCommit } from "./plan-commit.ts";
import { parentTreeOf } from "./repair.ts";
import type { Report } from "./report.ts";
import { heldIn, warnings } from "./sealed-lines.ts";
import { doLateCheckouts, hasLateCheckouts, settleSlot } from "./settle.ts";
import { writeShimFiles } from "./shim-files.ts";
import { readSituation, readTraces } from "./situation.ts";
import { awaitSlot, claimSlot, freeSlot, type Staged, slotPath, writeStaged } from "./slot.ts";

/** pre-commit: works out the entry of the commit that git is about to make, and leaves it for the shim to stage. */
export async function stageEntry(repo: Repo, pid: number | undefined): Promise<Report> {
  let leftStaged: TreeChange[] = [];
  for (let tries = 0; !claimSlot(repo, pid); tries++) {
    forgetAnswers();
    // Without the folder the entry will be pending.
    if (tries === 5 || !awaitSlot(repo, pid)) return { lines: [], faults: [] };
    leftStaged = await settleSlot(repo, pid);
  }
  try {
    // After a killed post-commit the index lacks its entry, which git would take for a change to commit.
    const isMended = hasLateCheckouts(repo) && !process.env.GIT_INDEX_FILE?.endsWith(".lock");
    if (isMended) {
      await inHook(repo, await indexTree(repo), doLateCheckouts);
      forgetAnswers();
    }
    const tree = await indexTree(repo);
    return await inHook(repo, tree, (context, report) =>
      stage(context, readCaller(pid, context.settings), { tree, leftStaged, isMended }, report),
    );
  } finally {
    if (!existsSync(slotPath(repo, "stage"))) freeSlot(repo);
  }
}

async function stage(
  context: SealContext,
  caller: Caller,
  index: { tree: string; leftStaged: readonly TreeChange[]; isMended: boolean },
  report: Report,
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
    // Git judges by the index as it was before this hook.
    report.stopsCommit = index.isMended && caller.options !== undefined;
    if (report.stopsCommit) report.lines.push("nothing to commit");
    return;
  }
  const draft = await guessMessage(context, caller, next.amended);
  const cleanup = cleanupFor(caller, settings, draft ?? "");
  const commit = { ...next.commit, rawMessage: cleanMessage(draft ?? "", cleanup) };
  const known = { steps: await recentSteps(repo), traces: await readTraces(repo), replaced: next.amended };
  const situation = await readSituation(context, commit, known);
  if (await stopIfEmpty(context, caller, commit, situation, report)) return;
  if (await whyNotStaged(context, commit.tree)) return;
  // To take a new commit for an amend would change the entry of the one before it.
  if (next.amended && !caller.options) return;
  if (draft === undefined && (await bringsForeignEntry(context, next))) return;

  const awaitsMessage = draft === undefined;
  const plan = await planCommit(context, { commit, situation, awaitsMessage, isStaged: true }, report);
  const tree = await plan.draft.finish();
  const files = await diffFolder(store, HISTORY_DIR, commit.tree, tree);
  const { own, unstaged, chores } = plan;
  const staged: Staged = {
    version: 1,
    after: next.current?.oid,
    fromTree: commit.tree,
    files,
    unstaged,
    taken: [...plan.taken],
    chores,
    warnings: warnings(context, plan),
    ...(own && { own: { entry: own.entry, sources: own.sources } }),
  };
  writeStaged(repo, staged);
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
      held: own && heldIn(own.entry),
      isAlone: unstaged.paths.length === 0 && !hasLateCheckouts(repo),
    },
  );
}

/** The index's tree without what a commit that was killed left staged. */
async function withoutAbandoned(
  { store }: SealContext,
  tree: string,
  files: readonly TreeChange[],
): Promise<string> {
  const edits = new Map<string, TreeChange["before"]>();
  for (const { path, before, after } of files) {
    if ((await treeFile(store, tree, path))?.oid === after?.oid) edits.set(path, before);
  }
  if (edits.size === 0) return tree;
  const cleaned = await editTree(store, tree, edits);
  store.save();
  return cleaned;
}

// Git finds these two out after pre-commit, and stops before the hook that takes the entry out of the index again.

function lacksMessageFile({ repo }: SealContext, caller: Caller): boolean {
  const file = optionOf(caller, "file") ?? optionOf(caller, "template");
  return !!file && file !== "-" && !file.startsWith("/dev/") && !existsSync(messagePath(repo.root, file));
}

async function changesNothing(
  { store }: SealContext,
  caller: Caller,
  { commit }: NextCommit,
): Promise<boolean> {
  if (hasOption(caller, "allow-empty") || commit.parents.length > 1) return false;
  const parentTree = await parentTreeOf(store, commit);
  return parentTree ? parentTree === commit.tree : (await store.read(commit.tree)).length === 0;
}

/** Only the message tells whether another tool's entry is this commit's own. */
async function bringsForeignEntry({ store }: SealContext, { commit }: NextCommit): Promise<boolean> {
  if (commit.parents.length > 1) return false;
  const { added } = await historyDelta(store, await parentTreeOf(store, commit), commit.tree);
  return added.some(({ entry }) => entry && !isOurs(entry));
}
