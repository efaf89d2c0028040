import type { Repo } from "@whytrail/git";
import { shortHash } from "../build/short-hash.ts";
import type { Db } from "../db/open.ts";
import { hidesAsMuch } from "../db/worktree-rules.ts";
import { ownHiding, removeStore, storePaths, VectorStore, VectorsUnusable } from "./store.ts";
import { textsOf } from "./texts.ts";

/** The stores that may hold a vector of what this worktree hides. One that cannot be read may. */
function laxerStores(repo: Repo): string[] {
  return storePaths(repo).filter((path) => {
    try {
      const store = VectorStore.read(path);
      store?.close();
      return store && !hidesAsMuch(store.hiding, ownHiding(repo));
    } catch (error) {
      if (error instanceof VectorsUnusable) return true;
      throw error;
    }
  });
}

/**
 * Once more is denied or forgotten, erases every vector whose text is not in the index. Those of commits that are
 * still unread go too, since nothing says that they will ever be read.
 */
export function eraseHiddenVectors(repo: Repo, db: Db): void {
  const paths = laxerStores(repo);
  if (paths.length === 0) return;
  const hashes: string[] = [];
  const all = db.$client.prepare<[], string>(
    "select json from entries cross join versions on versions.id = version",
  );
  for (const json of all.pluck().iterate()) hashes.push(...textsOf(JSON.parse(json)).map(shortHash));
  const own = ownHiding(repo);
  for (const path of paths) {
    try {
      VectorStore.write(path, own, (store) => store.keepOnly(hashes, own));
    } catch (error) {
      if (!(error instanceof VectorsUnusable)) throw error;
      removeStore(path);
    }
  }
}
