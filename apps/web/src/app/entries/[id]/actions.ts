"use server";

import { addNote, noteFindings } from "@whytrail/capture";
import { projectRedactor } from "@whytrail/history";
import { getEntry } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { type ActionResult, formText, performChange } from "@/lib/server-action.ts";

export async function supersedeAction(form: FormData): Promise<ActionResult> {
  return performChange(async (repo) => {
    const id = (await getEntry(repo.root, formText(form, "id")))?.entry.context_id;
    if (!id) throw new UserError("That entry is no longer in this branch's history.");
    const note = { decision: formText(form, "decision"), reason: formText(form, "reason"), supersedes: [id] };
    if (!note.decision) throw new UserError("Say what is decided instead.");
    if (noteFindings(note, projectRedactor(repo)).supersedes.length === 0) {
      throw new UserError("Another tool gave this entry an id that a note cannot refer to.");
    }
    await addNote(repo, note);
  });
}
