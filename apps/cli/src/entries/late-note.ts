import type { Repo } from "@whytrail/git";
import { addLateNote } from "@whytrail/history/edit";
import type { NoteInput } from "@whytrail/history/notes";
import { getStoredEntry } from "@whytrail/search";
import { print, printJson } from "../output.ts";

/** `log --commit`. */
export async function logToCommit(
  repo: Repo,
  revision: string,
  note: NoteInput,
  asJson = false,
): Promise<void> {
  const { commit, entry } = await addLateNote(repo, revision, note, (key) => getStoredEntry(repo.root, key));
  if (asJson) return printJson([entry]);
  print(
    `Added to the entry of ${commit.slice(0, 7)}. Your next commit stores it, as does \`whytrail flush\`.`,
  );
}
