import { existsSync } from "node:fs";
import { join } from "node:path";
import { type DiffLine, type FileChange, loadCommit, readDiff } from "@whytrail/git";
import { HISTORY_DIR, LARGE_FILE_BYTES, type WriteContext } from "@whytrail/history";
import { readStart } from "@whytrail/system";

/**
 * Whether any of an undone commit's change is still in the work tree, as after a soft or mixed reset. With `among`,
 * only those files count.
 */
export async function isChangeInWorkTree(
  context: WriteContext,
  oid: string,
  among?: ReadonlySet<string>,
): Promise<boolean> {
  const [parent] = (await loadCommit(context.store, oid)).parents;
  const { files } = await readDiff(context.repo.root, {
    parent,
    commit: oid,
    context: 0,
    exclude: [`${HISTORY_DIR}/`],
  });
  if (files.length === 0) return true;
  for (const file of files.filter(({ path }) => !among || among.has(path))) {
    if (await isChangeInFile(context, file)) return true;
  }
  return false;
}

async function isChangeInFile({ repo, store }: WriteContext, file: FileChange): Promise<boolean> {
  const { path, status, hunks, kind, oldOid } = file;
  const exists = existsSync(join(repo.root, path));
  if (status === "deleted" || !exists) return status === "deleted" && !exists;
  const changed = hunks.flatMap((hunk) => hunk.lines).filter((line) => /[\p{L}\p{N}]/u.test(line.text));
  // With no lines to look for, assume that the change is there, so that its note is kept.
  if (changed.length === 0 || kind) return true;
  const present = linesIn(readStart(join(repo.root, path), LARGE_FILE_BYTES));
  const earlier = linesIn(oldOid ? await store.read(oldOid) : undefined);
  const isPresent = ({ text }: DiffLine): boolean => present.has(text.trim());
  const added = changed.filter((line) => line.kind === "added");
  // A line that the file already had elsewhere proves nothing.
  const novel = added.filter(({ text }) => !earlier.has(text.trim()));
  if (added.length === 0) return !changed.every(isPresent);
  return (novel.length > 0 ? novel : added).some(isPresent) || isReworked(novel, earlier, present);
}

/** A formatter or a small edit changes every line of a short change, and leaves most of the words that it brought. */
function isReworked(novel: readonly DiffLine[], earlier: Set<string>, present: Set<string>): boolean {
  const wordsIn = (lines: Iterable<string>) => new Set([...lines].join("\n").match(/\p{L}{3,}/gu));
  const [before, now] = [wordsIn(earlier), wordsIn(present)];
  const brought = [...wordsIn(novel.map(({ text }) => text))].filter((word) => !before.has(word));
  return brought.filter((word) => now.has(word)).length * 2 > brought.length;
}

function linesIn(content: Buffer | undefined): Set<string> {
  return new Set(
    String(content ?? "")
      .split("\n")
      .map((line) => line.trim()),
  );
}
