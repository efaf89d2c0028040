import type { GitObject } from "./object-reader.ts";
import type { ObjectStore } from "./object-store.ts";

export const FILE_MODE = "100644";
const TREE_MODE = "40000";

export interface TreeEntry {
  mode: string;
  oid: string;
}

/** One path that differs between two trees. */
export interface TreeChange {
  path: string;
  before: TreeEntry | undefined;
  after: TreeEntry | undefined;
}

/** `key` is the name's bytes as latin1, with `/` after a folder: the order in which git keeps a tree. */
interface Row extends TreeEntry {
  key: string;
  start: number;
}

const asKey = (name: string): string => Buffer.from(name).toString("latin1");
const asName = (key: string): string => Buffer.from(key, "latin1").toString();

// Lazy, so that finding `.context` in a root of 20,000 files reads only the rows before it.
function* readRows(tree: Buffer, oidBytes: number): Generator<Row> {
  for (let start = 0; start < tree.length; ) {
    const space = tree.indexOf(32, start);
    const nul = tree.indexOf(0, space);
    const end = nul + 1 + oidBytes;
    const mode = tree.toString("latin1", start, space);
    const key = tree.toString("latin1", space + 1, nul) + (mode.endsWith(TREE_MODE) ? "/" : "");
    yield { mode, oid: tree.toString("hex", nul + 1, end), key, start };
    start = end;
  }
}

/** The entries of a tree object by name. A folder's name ends in `/`. */
export function listTree({ oid, content }: GitObject): { name: string; oid: string }[] {
  return Array.from(readRows(content, oid.length / 2), (row) => ({ name: asName(row.key), oid: row.oid }));
}

async function findRow(store: ObjectStore, tree: string, key: string): Promise<TreeEntry | undefined> {
  for (const row of readRows(await store.read(tree), tree.length / 2)) {
    if (row.key >= key) return row.key === key ? { mode: row.mode, oid: row.oid } : undefined;
  }
  return undefined;
}

/** The id of the folder at `path`. */
export async function findSubtree(
  store: ObjectStore,
  tree: string | undefined,
  path: string,
): Promise<string | undefined> {
  let oid = tree;
  for (const name of path.split("/").filter(Boolean)) {
    oid = oid && (await findRow(store, oid, `${asKey(name)}/`))?.oid;
  }
  return oid;
}

/** How many rows the folder at `path` has. */
export async function countFolderEntries(store: ObjectStore, tree: string, path: string): Promise<number> {
  const oid = await findSubtree(store, tree, path);
  const content = oid ? await store.read(oid) : Buffer.alloc(0);
  let size = 0;
  for (let at = 0; at < content.length; at = content.indexOf(0, at) + 1 + tree.length / 2) size++;
  return size;
}

/** The file at `path`. */
export async function findTreeFile(
  store: ObjectStore,
  tree: string | undefined,
  path: string,
): Promise<TreeEntry | undefined> {
  const slash = path.lastIndexOf("/");
  const folder = await findSubtree(store, tree, path.slice(0, slash + 1));
  return folder ? findRow(store, folder, asKey(path.slice(slash + 1))) : undefined;
}

/** The files under `folder` that differ between two root trees. Equal subtrees are not read. */
export async function diffFolder(
  store: ObjectStore,
  folder: string,
  before: string | undefined,
  after: string | undefined,
): Promise<TreeChange[]> {
  const [from, to] = await Promise.all([
    findSubtree(store, before, folder),
    findSubtree(store, after, folder),
  ]);
  return diffTrees(store, `${folder}/`, from, to);
}

async function diffTrees(
  store: ObjectStore,
  prefix: string,
  from?: string,
  to?: string,
): Promise<TreeChange[]> {
  if (from === to) return [];
  const rows = async (oid?: string): Promise<Map<string, Row>> =>
    new Map(oid ? Array.from(readRows(await store.read(oid), oid.length / 2), (row) => [row.key, row]) : []);
  const [old, current] = await Promise.all([rows(from), rows(to)]);
  const changed = [...new Set([...old.keys(), ...current.keys()])].filter(
    (key) => old.get(key)?.oid !== current.get(key)?.oid,
  );
  const changes = changed.sort().map((key) => {
    const [path, before, after] = [prefix + asName(key), old.get(key), current.get(key)];
    return key.endsWith("/") ? diffTrees(store, path, before?.oid, after?.oid) : [{ path, before, after }];
  });
  return (await Promise.all(changes)).flat();
}

export type TreeEdits = ReadonlyMap<string, TreeEntry | undefined>;

/** A copy of a root tree with files set or, for undefined, removed. Every other row keeps its bytes. */
export async function editTree(
  store: ObjectStore,
  tree: string | undefined,
  edits: TreeEdits,
): Promise<string> {
  return store.add("tree", await editRows(store, tree, edits));
}

async function editRows(store: ObjectStore, tree: string | undefined, edits: TreeEdits): Promise<Buffer> {
  const replacements = await resolveFolders(store, tree, edits);
  const content = tree ? await store.read(tree) : Buffer.alloc(0);
  const rows = readRows(content, (tree?.length ?? 0) / 2);
  const parts: Buffer[] = [];
  let copied = 0;
  let row: Row | undefined = rows.next().value;
  for (const [key, entry] of [...replacements].sort(([a], [b]) => (a < b ? -1 : 1))) {
    while (row && row.key < key) row = rows.next().value;
    parts.push(content.subarray(copied, row?.start ?? content.length));
    if (row?.key === key) row = rows.next().value;
    copied = row?.start ?? content.length;
    if (!entry) continue;
    parts.push(
      Buffer.from(`${entry.mode} ${key.replace(/\/$/, "")}\0`, "latin1"),
      Buffer.from(entry.oid, "hex"),
    );
  }
  return Buffer.concat([...parts, content.subarray(copied)]);
}

/** Turns edits of nested paths into edits of this tree's own rows. */
async function resolveFolders(
  store: ObjectStore,
  tree: string | undefined,
  edits: TreeEdits,
): Promise<TreeEdits> {
  const rows = new Map<string, TreeEntry | undefined>();
  const folders = new Map<string, Map<string, TreeEntry | undefined>>();
  for (const [path, entry] of edits) {
    const slash = path.indexOf("/");
    const name = slash < 0 ? path : path.slice(0, slash);
    if (slash < 0) rows.set(asKey(name), entry);
    else folders.set(name, (folders.get(name) ?? new Map()).set(path.slice(slash + 1), entry));
  }
  for (const [name, inner] of folders) {
    const content = await editRows(store, await findSubtree(store, tree, name), inner);
    rows.set(
      `${asKey(name)}/`,
      content.length > 0 ? { mode: TREE_MODE, oid: store.add("tree", content) } : undefined,
    );
  }
  // Two rows with one name would make a tree that fsck rejects.
  for (const [key, entry] of rows) {
    const twin = key.endsWith("/") ? key.slice(0, -1) : `${key}/`;
    if (entry && tree && (await findRow(store, tree, twin))) throw new Error(`${asName(twin)} is in the way`);
  }
  return rows;
}
