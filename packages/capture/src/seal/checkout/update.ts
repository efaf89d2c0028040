import { mkdirSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { diffFolder, findTreeFile, type TreeChange, type TreeEntry } from "@whytrail/git";
import {
  COMMITS_FILE,
  HISTORY_DIR,
  isOurTable,
  recordLines,
  renderTable,
  replayLines,
  safeWorkTreePath,
  TABLE_FILE,
  type WriteContext,
  withoutLines,
} from "@whytrail/history";
import { readIfPresent, removeIfPresent, renameWithRetry, replaceFile } from "@whytrail/system";
import { updateGitIndex } from "./git-index.ts";
import { NOTHING_UNSTAGED, type Unstaged } from "./unstaged.ts";

export interface CheckoutChange {
  fromTree: string;
  toTree: string;
  unstaged?: Unstaged;
  /** Unstaged lines that must leave the work tree, unless the new tree has them. */
  taken?: ReadonlySet<string>;
  /** If given, only these paths are updated. */
  only?: ReadonlySet<string>;
}

type Undo = () => void | Promise<void>;

/**
 * Brings the history files in the work tree and the index from one tree to another, and touches no other path.
 * Unstaged edits of those files stay unstaged. Returns a function that undoes it; when it throws, nothing changed.
 */
export async function updateCheckout(context: WriteContext, change: CheckoutChange): Promise<Undo> {
  const files = await filesToUpdate(context, change);
  const undos: Undo[] = [];
  const undoFiles = (): void => {
    for (const undo of undos.reverse()) void undo();
  };
  try {
    const onDisk = files.filter((file) => !context.leavesOut(file));
    const clean = await writeFiles(context, change, onDisk, undos);
    await updateGitIndex(context, files, clean);
  } catch (error) {
    undoFiles();
    throw error;
  }
  return () => {
    undoFiles();
    const reversed = files.map(({ path, before, after }) => ({ path, before: after, after: before }));
    return updateGitIndex(context, reversed, new Set());
  };
}

async function filesToUpdate({ store }: WriteContext, change: CheckoutChange): Promise<TreeChange[]> {
  const { unstaged = NOTHING_UNSTAGED, taken } = change;
  const files = new Map(
    (await diffFolder(store, HISTORY_DIR, change.fromTree, change.toTree)).map((file) => [file.path, file]),
  );
  const paths = isAllTaken(change)
    ? unstaged.paths
    : unstaged.added.flatMap((line) => (taken?.has(line.text) ? [line.path] : []));
  for (const path of paths.includes(COMMITS_FILE) ? [...paths, TABLE_FILE] : paths) {
    const same = await findTreeFile(store, change.toTree, path);
    if (!files.has(path)) files.set(path, { path, before: same, after: same });
  }
  // Order matters: an archive is the old commits.jsonl, and the table is rendered from the new one.
  const rank = ({ path }: TreeChange): number => [COMMITS_FILE, TABLE_FILE].indexOf(path);
  return [...files.values()]
    .filter(({ path }) => change.only?.has(path) ?? true)
    .sort((a, b) => rank(a) - rank(b));
}

/** Whether every unstaged line is `taken`, so that the files can simply be replaced with the new tree's. */
function isAllTaken({ unstaged = NOTHING_UNSTAGED, taken }: CheckoutChange): boolean {
  const { added, removed } = unstaged;
  return added.length > 0 && removed.length === 0 && added.every((line) => taken?.has(line.text));
}

/** Returns the paths whose file is now what the index should hold. */
async function writeFiles(
  context: WriteContext,
  change: CheckoutChange,
  files: readonly TreeChange[],
  undos: Undo[],
): Promise<Set<string>> {
  const { repo, store } = context;
  const read = (file: TreeEntry | undefined): Promise<Buffer> | undefined => file && store.read(file.oid);
  const clean = new Set<string>();
  const explained = new Set(isAllTaken(change) ? change.unstaged?.paths : []);
  let rolled = context.rollUnread ? files.find((file) => file.path === COMMITS_FILE)?.before?.oid : undefined;
  if (!files.some((file) => !file.before && file.after?.oid === rolled)) rolled = undefined;
  for (const { path, before, after } of files) {
    const target = safeWorkTreePath(repo.root, path);
    if (rolled && !before && after?.oid === rolled) {
      const source = join(repo.root, COMMITS_FILE);
      mkdirSync(dirname(target), { recursive: true });
      renameWithRetry(source, target);
      undos.push(() => renameWithRetry(target, source));
      continue;
    }
    const [work, next] = [readIfPresent(target), await read(after)];
    const base = rolled && path === COMMITS_FILE ? undefined : await read(before);
    const content =
      explained.has(path) || isSameContent(work, base)
        ? next
        : withEditsKept(context, path, { work, base, next }, change);
    undos.push(() => writeOrRemove(target, work));
    writeOrRemove(target, content);
    // What was staged whole, as `forget` leaves it, stays staged.
    const isStaged = async (): Promise<boolean> =>
      isSameContent(work, (await store.reader.read(`:${path}`))?.content);
    if (content && (next?.equals(content) || (work && (await isStaged())))) clean.add(path);
  }
  return clean;
}

function withEditsKept(
  { repo, redactor }: WriteContext,
  path: string,
  { work, base, next }: Record<"work" | "base" | "next", Buffer | undefined>,
  { taken = new Set() }: CheckoutChange,
): Buffer | undefined {
  if (path === TABLE_FILE) {
    const history = readIfPresent(join(repo.root, COMMITS_FILE));
    if (!isOurTable(work)) return work;
    return history ? renderTable(history, { redactor, earlier: { table: next, history } }) : next;
  }
  const wanted = new Set(recordLines(next));
  const content = withoutLines(
    replayLines(work, base, next),
    new Set([...taken].filter((text) => !wanted.has(text))),
  );
  return content.length === 0 && !next ? undefined : content;
}

function isSameContent(work: Buffer | undefined, base: Buffer | undefined): boolean {
  if (!work || !base) return work === base;
  // core.autocrlf may have converted a file that was checked out before `init`.
  return work.equals(base) || work.toString("latin1").replaceAll("\r\n", "\n") === base.toString("latin1");
}

function writeOrRemove(path: string, content: Buffer | undefined): void {
  if (content) {
    replaceFile(path, content);
    return;
  }
  removeIfPresent(path);
  try {
    for (let folder = dirname(path); folder.includes(".context"); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // Removal stops at the first folder that is not empty.
  }
}
