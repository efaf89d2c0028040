"use server";

import { addLateNote } from "@whytrail/capture";
import type { Repo } from "@whytrail/git";
import { getEntry, getStoredEntry } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { inferReason } from "@/lib/infer.ts";
import { type ActionResult, formLines, formText, performChange } from "@/lib/server-action.ts";

export async function addReasonAction(id: string, form: FormData): Promise<ActionResult> {
  return performChange(async (repo) => {
    const commit = await requireCommit(repo, id);
    const note = {
      decision: formText(form, "decision"),
      reason: formText(form, "reason"),
      rejected: formLines(form, "rejected"),
      bug: formText(form, "bug"),
      cause: formText(form, "cause"),
    };
    if (!note.reason && !note.cause) throw new UserError("Say why.");
    // By its id, since one commit may hold several entries.
    await addLateNote(repo, commit, note, () => getStoredEntry(repo.root, id));
  });
}

export async function inferReasonAction(id: string): Promise<ActionResult> {
  return performChange(async (repo) => inferReason(repo, await requireCommit(repo, id)));
}

async function requireEntry(repo: Repo, id: string) {
  const found = await getEntry(repo.root, String(id), { partial: true });
  if (!found) throw new UserError("That entry is no longer in this branch's history.");
  return found.entry;
}

async function requireCommit(repo: Repo, id: string): Promise<string> {
  const commit = (await requireEntry(repo, id)).git.commit_sha;
  if (!commit) throw new UserError("No commit is known for this entry.");
  return commit;
}
