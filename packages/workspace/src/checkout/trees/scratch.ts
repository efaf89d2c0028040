import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isWorthCopying } from "@whytrail/engine";
import { readIfPresent, removeIfPresent, replaceFile } from "@whytrail/system";
import { isInnerPath, leadsOutside, lstatIfPresent, nulList, parentFolders } from "../paths.ts";
import type { Fingerprint } from "./fingerprint.ts";
import { UNTRACKED } from "./read-checkout.ts";
import { type TreeStore, treeId } from "./store.ts";

/** The last known tree of each small copy. Most turns only read or edit files, and then git need not scan the copy. */
const lastKnown = new WeakMap<TreeStore, Map<string, { tree: string; fingerprint: Fingerprint }>>();

/**
 * The file that lists the dependencies copied into `dir`. They never count as the agent's edits, whatever it does to
 * .gitignore.
 */
export const copiedListPath = (dir: string): string => `${dir}.lent`;

function remember(store: TreeStore, dir: string, tree: string, fingerprint: Fingerprint | undefined): void {
  if (fingerprint) lastKnown.set(store, (lastKnown.get(store) ?? new Map()).set(dir, { tree, fingerprint }));
}

/**
 * The files edited since the copy held a known tree. Undefined if names or modes changed too. It clears the cache
 * entry.
 */
function takeEdits(
  store: TreeStore,
  dir: string,
): { tree: string; edited: string[]; fingerprint: Fingerprint } | undefined {
  const last = lastKnown.get(store)?.get(dir);
  lastKnown.get(store)?.delete(dir);
  const fingerprint = last && store.fingerprint(dir);
  if (!fingerprint || fingerprint.shape !== last.fingerprint.shape) return undefined;
  const edited = fingerprint.files.flatMap(({ path, oid }, at) =>
    oid === last.fingerprint.files[at]?.oid ? [] : path,
  );
  const isPlain = edited.every((path) => isInnerPath(path) && !leadsOutside(dir, path));
  return isPlain ? { tree: last.tree, edited, fingerprint } : undefined;
}

/**
 * Makes the scratch copy hold exactly `tree`. It goes by the store's index, so nothing that an agent does to the
 * copy's `.git` matters.
 */
export async function resetScratch(
  store: TreeStore,
  dir: string,
  tree: string,
  index = store.index,
): Promise<void> {
  const edits = takeEdits(store, dir);
  if (edits?.tree === tree && edits.edited.length === 0) return remember(store, dir, tree, edits.fingerprint);
  const isNew = !lstatIfPresent(dir)?.isDirectory();
  if (isNew) removeIfPresent(dir);
  mkdirSync(dir, { recursive: true });
  // Left by a kill: only the run's one process uses this index.
  removeIfPresent(`${index}.lock`);
  rmSync(join(dir, ".git"), { recursive: true, force: true });
  await store.git(["read-tree", "--reset", "-u", "--no-recurse-submodules", treeId(tree)], { dir, index });
  if (!isNew && !edits) await store.git(["clean", "-ffdxq"], { dir, index });
  // An empty repository, so that an agent's git does not find one further up, such as the user's dotfiles.
  for (const name of ["objects", "refs"]) mkdirSync(join(dir, ".git", name), { recursive: true });
  replaceFile(join(dir, ".git", "HEAD"), "ref: refs/heads/scratch\n");
  remember(store, dir, tree, store.fingerprint(dir));
}

/**
 * Stores the scratch copy as a tree. Ignored files are skipped, and other files that cannot be stored are `refused`.
 */
export async function captureScratch(
  store: TreeStore,
  dir: string,
  index = store.index,
): Promise<{ tree: string; refused: string[] }> {
  const update = async (flags: string[], paths: Set<string>): Promise<unknown> =>
    paths.size > 0 &&
    store.git(["update-index", ...flags, "-z", "--stdin"], { dir, index, input: nulList([...paths]) });
  const edits = takeEdits(store, dir);
  if (edits) {
    await update([], new Set(edits.edited));
    const tree = edits.edited.length > 0 ? await store.git(["write-tree"], { index }) : edits.tree;
    remember(store, dir, tree, edits.fingerprint);
    return { tree, refused: [] };
  }
  const [changed, untracked] = await Promise.all([
    store.records(["diff-files", "--name-only", "-z"], { dir, index }),
    store.records(UNTRACKED, { dir, index }),
  ]);
  const copied = new Set(readIfPresent(copiedListPath(dir))?.toString().split("\0"));
  const added = untracked.filter((path) => ![...parentFolders(path), path].some((one) => copied.has(one)));
  const isGone = (path: string): boolean =>
    parentFolders(path).some((folder) => !lstatIfPresent(join(dir, folder))?.isDirectory()) ||
    (lstatIfPresent(join(dir, path))?.isDirectory() ?? true);
  const gone = new Set(changed.filter(isGone));
  const taken = new Set(
    [
      ...changed.filter((path) => !gone.has(path)),
      ...added.filter((path) => isInnerPath(path) && isWorthCopying({ root: dir }, path)),
    ].filter((path) => !leadsOutside(dir, path)),
  );
  await update(["--force-remove"], gone);
  await update(["--add", "--replace"], taken);
  const refused = [...changed, ...added].filter((path) => !taken.has(path) && !gone.has(path));
  return { tree: await store.git(["write-tree"], { index }), refused };
}
