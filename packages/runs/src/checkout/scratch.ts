import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { removeIfPresent, replaceFile } from "@whytrail/history";
import { isWorthCopying } from "../material/snapshot.ts";
import { foldersOf, isInnerPath, leadsOutside, nulList, statsOf } from "./paths.ts";
import { UNTRACKED } from "./start.ts";
import { type Store, treeId } from "./store.ts";

/** What each copy held after its last reset. Most turns only read, and then git has nothing to do. */
const resets = new WeakMap<Store, Map<string, { tree: string; digest: string | undefined }>>();

function untouchedTree(store: Store, dir: string): string | undefined {
  const last = resets.get(store)?.get(dir);
  // Also so that the store gets to know what an agent wrote.
  const digest = last?.digest && store.glance(dir)?.digest;
  return digest && digest === last?.digest ? last.tree : undefined;
}

/** The scratch is known only through the store's index, so nothing that an agent does to its `.git` matters. */
export async function resetScratch(
  store: Store,
  dir: string,
  tree: string,
  index = store.index,
): Promise<void> {
  const held = untouchedTree(store, dir);
  if (held === tree) return;
  resets.get(store)?.delete(dir);
  const isNew = !statsOf(dir)?.isDirectory();
  if (isNew) removeIfPresent(dir);
  mkdirSync(dir, { recursive: true });
  // Left by a kill: only the run's one process uses this index.
  removeIfPresent(`${index}.lock`);
  rmSync(join(dir, ".git"), { recursive: true, force: true });
  await store.git(["read-tree", "--reset", "-u", "--no-recurse-submodules", treeId(tree)], { dir, index });
  if (!isNew && !held) await store.git(["clean", "-ffdxq"], { dir, index });
  // An empty repository, so that an agent's git does not find one further up, such as the user's dotfiles.
  for (const name of ["objects", "refs"]) mkdirSync(join(dir, ".git", name), { recursive: true });
  replaceFile(join(dir, ".git", "HEAD"), "ref: refs/heads/scratch\n");
  resets.set(store, (resets.get(store) ?? new Map()).set(dir, { tree, digest: store.glance(dir)?.digest }));
}

/** Ignored files are passed over. Other files that cannot be taken are `refused`. */
export async function captureScratch(
  store: Store,
  dir: string,
  index = store.index,
): Promise<{ tree: string; refused: string[] }> {
  const held = untouchedTree(store, dir);
  if (held) return { tree: held, refused: [] };
  // The index is about to leave that tree.
  resets.get(store)?.delete(dir);
  const [changed, added] = await Promise.all([
    store.records(["diff-files", "--name-only", "-z"], { dir, index }),
    store.records(UNTRACKED, { dir, index }),
  ]);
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
  const update = async (flags: string[], paths: Set<string>): Promise<unknown> =>
    paths.size > 0 &&
    store.git(["update-index", ...flags, "-z", "--stdin"], { dir, index, input: nulList([...paths]) });
  await update(["--force-remove"], gone);
  await update(["--add", "--replace"], taken);
  const refused = [...changed, ...added].filter((path) => !taken.has(path) && !gone.has(path));
  return { tree: await store.git(["write-tree"], { index }), refused };
}
