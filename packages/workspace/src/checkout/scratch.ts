import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isWorthCopying } from "@whytrail/engine";
import { readIfPresent, removeIfPresent, replaceFile } from "@whytrail/system";
import type { Glance } from "./glance.ts";
import { foldersOf, isInnerPath, leadsOutside, nulList, statsOf } from "./paths.ts";
import { UNTRACKED } from "./start.ts";
import { type Store, treeId } from "./store.ts";

/** The small copies that held a tree and nothing else. Most turns only read or edit, and leave git little to do. */
const known = new WeakMap<Store, Map<string, { tree: string; glance: Glance }>>();

/** Names the dependencies that were copied in. They are no edit of the agent's, whatever it does to .gitignore. */
export const lentList = (dir: string): string => `${dir}.lent`;

function remember(store: Store, dir: string, tree: string, glance: Glance | undefined): void {
  if (glance) known.set(store, (known.get(store) ?? new Map()).set(dir, { tree, glance }));
}

/** How a copy differs from the tree that it held, if only in what its files say. It is then forgotten. */
function editsIn(store: Store, dir: string): { tree: string; edited: string[]; glance: Glance } | undefined {
  const last = known.get(store)?.get(dir);
  known.get(store)?.delete(dir);
  const glance = last && store.glance(dir);
  if (!glance || glance.shape !== last.glance.shape) return undefined;
  const edited = glance.files.flatMap(({ path, oid }, at) =>
    oid === last.glance.files[at]?.oid ? [] : path,
  );
  const isPlain = edited.every((path) => isInnerPath(path) && !leadsOutside(dir, path));
  return isPlain ? { tree: last.tree, edited, glance } : undefined;
}

/** The scratch is known only through the store's index, so nothing that an agent does to its `.git` matters. */
export async function resetScratch(
  store: Store,
  dir: string,
  tree: string,
  index = store.index,
): Promise<void> {
  const edits = editsIn(store, dir);
  if (edits?.tree === tree && edits.edited.length === 0) return remember(store, dir, tree, edits.glance);
  const isNew = !statsOf(dir)?.isDirectory();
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
  remember(store, dir, tree, store.glance(dir));
}

/** Ignored files are passed over. Other files that cannot be taken are `refused`. */
export async function captureScratch(
  store: Store,
  dir: string,
  index = store.index,
): Promise<{ tree: string; refused: string[] }> {
  const update = async (flags: string[], paths: Set<string>): Promise<unknown> =>
    paths.size > 0 &&
    store.git(["update-index", ...flags, "-z", "--stdin"], { dir, index, input: nulList([...paths]) });
  const edits = editsIn(store, dir);
  if (edits) {
    await update([], new Set(edits.edited));
    const tree = edits.edited.length > 0 ? await store.git(["write-tree"], { index }) : edits.tree;
    remember(store, dir, tree, edits.glance);
    return { tree, refused: [] };
  }
  const [changed, untracked] = await Promise.all([
    store.records(["diff-files", "--name-only", "-z"], { dir, index }),
    store.records(UNTRACKED, { dir, index }),
  ]);
  const lent = new Set(readIfPresent(lentList(dir))?.toString().split("\0"));
  const added = untracked.filter((path) => ![...foldersOf(path), path].some((one) => lent.has(one)));
  const isGone = (path: string): boolean =>
    foldersOf(path).some((folder) => !statsOf(join(dir, folder))?.isDirectory()) ||
    (statsOf(join(dir, path))?.isDirectory() ?? true);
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
