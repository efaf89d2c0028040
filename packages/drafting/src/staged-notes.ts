import { NOTES_BYTES, type Note, notesForCommit } from "@whytrail/capture";
import { type FileChange, git, ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { HISTORY_DIR, projectRedactor } from "@whytrail/history";
import type { StagedState } from "./staged-state.ts";

/** The notes that the hook will give a commit of what is staged. */
export async function stagedNotes(repo: Repo, { head, tree }: StagedState, amend: boolean): Promise<Note[]> {
  const changes = async (parent: string | undefined, commit: string): Promise<FileChange[]> =>
    (await readDiff(repo.root, { parent, commit, maxPatchBytes: 0, exclude: [HISTORY_DIR] })).files;
  const amended = amend ? head : undefined;
  const parent =
    amended && (await git(repo.root, ["rev-parse", "-q", "--verify", `${amended}^`], { okCodes: [1] }));
  const reader = new ObjectReader(repo.root);
  try {
    const { notes } = await notesForCommit(repo, projectRedactor(repo), {
      changes: await changes(head, tree),
      reader,
      kind: amend ? "amend" : "commit",
      amendedFiles: amended
        ? (await changes(parent || undefined, amended)).map(({ path }) => path)
        : undefined,
      budgetBytes: NOTES_BYTES,
    });
    return notes;
  } finally {
    reader.close();
  }
}
