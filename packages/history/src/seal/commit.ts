import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  type Commit,
  errorMessage,
  ObjectReader,
  ObjectStore,
  parseCommit,
  type Repo,
  rebuildCommit,
  subtree,
} from "@whytrail/git";
import { type CommitChanges, readChanges } from "../extract/index.ts";
import { replaceFile } from "../files.ts";
import { CONFIG_FILE, CONTEXT_DIR, HISTORY_DIR, statePath } from "../paths.ts";
import { withoutTrailers } from "../store/trailers.ts";
import { whyUncommittable, whyUnsealable } from "./blockers.ts";
import { readGitSettings, type SealContext, sealContext } from "./context.ts";
import { Journal } from "./journal.ts";
import { moveHead } from "./move-head.ts";
import { type Plan, type PlanInput, planSeal } from "./plan.ts";
import { recoverMissed } from "./recover.ts";
import { parentTreeOf } from "./repair.ts";
import type { Report } from "./report.ts";
import { rescueEntries } from "./rescue.ts";
import { sealedLine, warnings } from "./sealed-lines.ts";
import { readSituation, type Situation } from "./situation.ts";
import { mayHaveUnstaged, NOTHING_UNSTAGED, scanIsDone, scanWorkTree } from "./unstaged.ts";
import { sortPending } from "./waiting.ts";

const NO_CHANGES: CommitChanges = { files: [], truncated: true, contents: new Map() };

/**
 * post-commit: replaces the new commit by the same commit with its entry, or leaves the entry pending.
 * `unfinished` is the number of earlier runs that did not reach their end.
 */
export async function sealCommit(repo: Repo, commit: string, unfinished: number): Promise<Report> {
  const report: Report = { lines: [], faults: [] };
  const objects = new ObjectReader(repo.root);
  try {
    const [object, settings] = await Promise.all([objects.read(commit), readGitSettings(repo)]);
    if (!object) return report;
    const head = parseCommit(object.oid, object.content);
    const store = new ObjectStore(repo.root, objects, head.oid);
    const isMerge = head.parents.length > 1;
    const noteFault = (fault: unknown): void => void report.faults.push(fault);
    const reading = isMerge
      ? undefined
      : readChanges(repo, objects, head.parents[0], head.oid).catch(noteFault);
    const changes = Promise.resolve(reading).then((read) => read ?? NO_CHANGES);
    const situation = await readSituation(repo, store, head);
    if (!(await isCapturing(repo, store, head, situation))) return report;
    const context = await sealContext(repo, store, settings);
    const unsealable = await whyUnsealable(context, head.oid);
    if (!isMerge)
      await sealPlainCommit(context, { head, situation, changes, unfinished, unsealable, noteFault }, report);
    else if (situation.freshId && !unsealable) await stripMergeTrailer(context, head, situation);
    return report;
  } finally {
    objects.close();
  }
}

async function isCapturing(
  repo: Repo,
  store: ObjectStore,
  head: Commit,
  situation: Situation,
): Promise<boolean> {
  const { isRevert, rebaseStart, steps } = situation;
  // People run one script from several hooks. A commit that only arrived here is not ours to rewrite.
  if (
    rebaseStart === undefined &&
    /^(merge|pull|checkout|reset|clone|am|rebase)[ :]/.test(steps[0]?.message ?? "")
  )
    return false;
  if ([CONFIG_FILE, HISTORY_DIR].some((path) => existsSync(join(repo.root, path)))) return true;
  const tree = isRevert ? await parentTreeOf(store, head) : head.tree;
  return (await subtree(store, tree, CONTEXT_DIR)) !== undefined;
}

/** `--amend -m` on a merge looks like any commit to prepare-commit-msg. */
async function stripMergeTrailer(context: SealContext, head: Commit, situation: Situation): Promise<void> {
  const to = await rebuildCommit(context.store, { ...head, rawMessage: withoutTrailers(head.rawMessage) });
  await replaceHead(context, head, situation, { to, toTree: head.tree });
}

interface Fresh {
  head: Commit;
  situation: Situation;
  changes: Promise<CommitChanges>;
  unfinished: number;
  unsealable: string | undefined;
  /** For a step that the seal can do without. */
  noteFault(fault: unknown): void;
}

async function sealPlainCommit(context: SealContext, fresh: Fresh, report: Report): Promise<void> {
  const { head, situation } = fresh;
  const isTracked = Boolean(await subtree(context.store, head.tree, HISTORY_DIR));
  const uncommittable = await whyUncommittable(context.repo, isTracked);
  await recoverMissed(context, head, situation.steps, fresh.unfinished).catch(fresh.noteFault);
  let blocker = uncommittable ?? fresh.unsealable;
  const input = await planInput(context, fresh, blocker);
  const plan = await planSeal(context, input);
  const journal = new Journal(context, head.oid, plan, input.waiting);
  // Signing can take long or be given up, so it waits for the journal. Without it, one write of the journal will do.
  const early =
    blocker || head.signature ? undefined : await build(context, head, plan).catch(() => undefined);
  await journal.open({ keepsRestored: !uncommittable, sealedAs: early?.to });
  report.lines.push(...warnings(context, head, plan));
  try {
    const built = blocker ? undefined : (early ?? (await build(context, head, plan)));
    if (built) await applyPlan(context, input, { ...built, plan, journal });
    if (built && built.to !== head.oid) report.lines.push(sealedLine(built.to, plan));
  } catch (fault) {
    report.faults.push(fault);
    blocker = errorMessage(fault);
  }
  if (blocker && journal.isOwing) {
    report.lines.push(
      `the entry is pending (${blocker}); a later commit or \`whytrail flush\` will store it`,
    );
  }
}

async function planInput(
  context: SealContext,
  fresh: Fresh,
  blocker: string | undefined,
): Promise<PlanInput> {
  const { head, situation } = fresh;
  // Straight after another commit, there is little that its seal did not see.
  const followsCommit = situation.steps[1]?.message.startsWith("commit");
  if (!followsCommit) await rescueEntries(context, head.oid, head.parents[0]).catch(fresh.noteFault);
  const waiting = await sortPending(context, head.oid, situation);
  const hasWaiting = waiting.behind.length + waiting.replaced.length > 0;
  const scans = !followsCommit || (!blocker && (hasWaiting || (await mayHaveUnstaged(context, head.tree))));
  const unstaged = scans && !context.isSparse ? await scanWorkTree(context, head.tree) : NOTHING_UNSTAGED;
  // A commit in a rebase or on no branch is easily thrown away, and would take the earlier entries with it.
  const carries =
    !blocker && situation.rebaseStart === undefined && !situation.picked && context.branch !== "HEAD";
  return { head, situation, waiting, unstaged, carries, changes: await fresh.changes };
}

interface Built {
  to: string;
  toTree: string;
}

async function build({ store }: SealContext, head: Commit, { draft, rawMessage }: Plan): Promise<Built> {
  const toTree = await draft.finish();
  const isSame = toTree === head.tree && rawMessage === head.rawMessage;
  return {
    toTree,
    to: isSame ? head.oid : await rebuildCommit(store, { ...head, tree: toTree, rawMessage }),
  };
}

async function applyPlan(
  context: SealContext,
  { head, situation, unstaged, carries }: PlanInput,
  { plan: { taken }, journal, ...built }: Built & { plan: Plan; journal: Journal },
): Promise<void> {
  journal.sealing(built.to);
  if (built.to !== head.oid || taken.size > 0)
    await replaceHead(context, head, situation, { ...built, unstaged, taken });
  journal.close(carries ? built.to : undefined);
  if (carries && unstaged !== NOTHING_UNSTAGED) scanIsDone(context.repo);
}

async function replaceHead(
  context: SealContext,
  head: Commit,
  situation: Situation,
  target: Built & Partial<Pick<Plan, "taken"> & Pick<PlanInput, "unstaged">>,
): Promise<void> {
  const reflogMessage = situation.steps[0]?.message || "commit";
  await moveHead(context, {
    ...target,
    from: head.oid,
    fromTree: head.tree,
    reflogMessage,
    isSameStep: true,
  });
  // After an amend git tells post-rewrite the id from before the seal; the shim corrects it from this.
  if (situation.replaced || situation.steps.length === 0) {
    replaceFile(statePath(context.repo, "amended"), `${head.oid} ${target.to}\n`);
  }
}
