import { type CommitChanges, readChangesToExtract } from "@whytrail/extract";
import { type Commit, type FileChange, readDiff } from "@whytrail/git";
import { HISTORY_DIR, type WriteContext } from "@whytrail/history";

/** For a commit whose changes cannot be read. */
export const NO_CHANGES: CommitChanges = { files: [], truncated: true, contents: new Map() };

/** What a commit changes outside the history. For a merge: the files that differ from every parent, without their lines. */
export async function readCommitChanges(
  context: WriteContext,
  { parents, oid }: Commit,
): Promise<CommitChanges> {
  if (parents.length < 2) return readChangesToExtract(context.repo, context.store.reader, parents[0], oid);
  const [first = [], ...others] = await Promise.all(
    parents.map((parent) => filesBetween(context, parent, oid)),
  );
  const sides = others.map((files) => new Set(files.map((file) => file.path)));
  const files = first.filter(({ path }) => sides.every((side) => side.has(path)));
  return { files, truncated: false, contents: new Map() };
}

export async function filesBetween(
  { repo }: WriteContext,
  parent: string,
  commit: string,
): Promise<FileChange[]> {
  return (await readDiff(repo.root, { parent, commit, exclude: [`${HISTORY_DIR}/`], skip: () => true }))
    .files;
}
