import { logAbandoned, type NoteInput } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import type { ContextEntry } from "@whytrail/history";
import { shortId } from "@whytrail/search/answer";
import { printable } from "@whytrail/system";
import { refreshIndex } from "../entries/refresh-index.ts";

/** `log --abandoned` and `log_decision`'s `abandoned`. */
export async function keepAbandoned(
  repo: Repo,
  note: NoteInput,
): Promise<{ entry: ContextEntry; said: string }> {
  const entry = await logAbandoned(repo, note);
  await refreshIndex(repo);
  const options = entry.decisions.flatMap((one) => one.rejected_alternatives.map(({ option }) => option));
  const said =
    `Kept as entry ${shortId(entry.context_id)}, which rejects: ${options.join("; ")}. ` +
    "It counts from now on, whatever becomes of this work, and a later commit on any branch stores it.";
  return { entry, said: printable(said) };
}
