import type { Repo } from "@whytrail/git";
import type { ContextEntry } from "@whytrail/history";
import { addLateNote } from "@whytrail/history/edit";
import type { NoteInput } from "@whytrail/history/notes";
import { getEntry } from "@whytrail/search";
import { print } from "../output.ts";

/** `log --commit`. */
export async function logToCommit(repo: Repo, revision: string, note: NoteInput): Promise<void> {
  const { commit } = await addLateNote(repo, revision, note, async (key) => {
    const found = (await getEntry(repo.root, key))?.entry;
    if (!found || found.origin === "git-log") return undefined;
    const { status, replaced_by, squashed_into, origin, author, pull_request, extras, ...entry } = found;
    return { entry: entry satisfies ContextEntry, extras };
  });
  print(
    `Added to the entry of ${commit.slice(0, 7)}. Your next commit stores it, as does \`whytrail flush\`.`,
  );
}
