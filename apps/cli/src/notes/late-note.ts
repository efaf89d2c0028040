import { addLateNote, type NoteInput } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { getStoredEntry } from "@whytrail/search";
import { revisionOf } from "../entries/revision.ts";
import { print, printJson } from "../output.ts";

/** `log --commit`. */
export async function logToCommit(
  repo: Repo,
  revision: string,
  note: NoteInput,
  asJson = false,
): Promise<void> {
  const commit = await revisionOf(repo, revision);
  reportLateNote(await addLateNote(repo, commit, note, (key) => getStoredEntry(repo.root, key)), asJson);
}

export function reportLateNote(
  { commit, entry }: Awaited<ReturnType<typeof addLateNote>>,
  asJson = false,
): void {
  if (asJson) printJson([entry]);
  else
    print(
      `Added to the entry of ${commit.slice(0, 7)}. Your next commit stores it, as does \`whytrail flush\`.`,
    );
}
