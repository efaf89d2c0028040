import { diffSettings } from "@whytrail/extract";
import type { DiffOptions, FileChange, ObjectReader } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { mayHoldDecidedLines } from "./lines/code.ts";
import { watchedFiles } from "./rejected/files.ts";
import type { Change } from "./types.ts";

/** Whether a file's lines can conflict with a decision. Prose, lock files and other people's code cannot. */
export const isGuardedFile = (file: FileChange): boolean =>
  mayHoldDecidedLines(file) || watchedFiles([file]).length > 0;

/** Git is asked just as for extraction, so that the hook can use the patch that it already has. */
export const guardDiffSettings = (): Omit<DiffOptions, "parent" | "commit"> => ({
  ...diffSettings(),
  skip: (file) => !isGuardedFile(file),
});

/** The change between two commits or trees, whose diff is `files`. `before` is undefined for a first commit. */
export function changeFromGit(
  objects: ObjectReader,
  files: FileChange[],
  trees: { before: string | undefined; after: string },
): Change {
  return {
    files,
    async read(path, side) {
      const isBefore = side === "before";
      const file = files.find((one) => one.path === path || (isBefore && one.oldPath === path));
      // By id where that is known, since the reader may hold the blob already.
      const name = file ? file[isBefore ? "oldOid" : "newOid"] : trees[side] && `${trees[side]}:${path}`;
      const object = name ? await objects.read(name) : undefined;
      return object?.type === "blob" ? decodeLossy(object.content) : undefined;
    },
  };
}
