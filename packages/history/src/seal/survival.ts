import { existsSync } from "node:fs";
import { join } from "node:path";
import { loadCommit, readDiff } from "@whytrail/git";
import { readStart } from "../files.ts";
import { HISTORY_DIR } from "../paths.ts";
import { LARGE_FILE_BYTES, type SealContext } from "./context.ts";

/**
 * Whether any of an undone commit's change is still in the work tree, as after a soft or mixed reset. A sealed entry
 * goes with a hard reset by itself; a pending one has to be told.
 */
export async function changeSurvives({ repo, store }: SealContext, oid: string): Promise<boolean> {
  const [parent] = (await loadCommit(store, oid)).parents;
  const { files } = await readDiff(repo.root, {
    parent,
    commit: oid,
    context: 0,
    exclude: [`${HISTORY_DIR}/`],
  });
  return files.some(({ path, status, hunks, kind }) => {
    const exists = existsSync(join(repo.root, path));
    if (status === "deleted" || !exists) return status === "deleted" && !exists;
    // With no lines to look for, the benefit of the doubt keeps the note.
    if (hunks.length === 0 || kind) return true;
    const present = new Set(
      String(readStart(join(repo.root, path), LARGE_FILE_BYTES))
        .split("\n")
        .map((line) => line.trim()),
    );
    const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => /[\p{L}\p{N}]/u.test(line.text));
    const added = changed.filter((line) => line.kind === "added");
    const isPresent = ({ text }: { text: string }): boolean => present.has(text.trim());
    return added.length > 0 ? added.some(isPresent) : !changed.every(isPresent);
  });
}
