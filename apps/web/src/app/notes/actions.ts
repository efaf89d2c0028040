"use server";

import { addNote, attachNote, removeNote } from "@whytrail/capture";
import { getStoredEntry } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { change, formLines, formText, type Outcome } from "@/lib/change.ts";

export async function addNoteAction(form: FormData): Promise<Outcome> {
  return change((repo) =>
    addNote(repo, {
      text: formText(form, "text"),
      decision: formText(form, "decision"),
      reason: formText(form, "reason"),
      rejected: formLines(form, "rejected"),
      risk: formText(form, "risk"),
      bug: formText(form, "bug"),
      cause: formText(form, "cause"),
      fix: formText(form, "fix"),
      lesson: formText(form, "lesson"),
    }),
  );
}

export async function attachNoteAction(form: FormData): Promise<Outcome> {
  return change((repo) => {
    const revision = formText(form, "other") || formText(form, "recent");
    return attachNote(repo, formText(form, "id"), revision, (key) => getStoredEntry(repo.root, key));
  });
}

export async function removeNoteAction(id: string): Promise<Outcome> {
  return change(async (repo) => {
    if (!(await removeNote(repo, String(id)))) {
      throw new UserError("That note is no longer waiting. A commit may have taken it.");
    }
  });
}
