import { type Commit, loadCommit, type ObjectStore, parseCommit } from "@whytrail/git";

export async function findCommit(store: ObjectStore, oid: string | undefined): Promise<Commit | undefined> {
  const object = oid ? await store.reader.read(oid) : undefined;
  return object?.type === "commit" ? parseCommit(object.oid, object.content) : undefined;
}

export async function parentTreeOf(store: ObjectStore, commit: Commit): Promise<string | undefined> {
  const [parent] = commit.parents;
  // The parent of a shallow clone's oldest commit is not there.
  return parent ? (await loadCommit(store, parent).catch(() => undefined))?.tree : undefined;
}
