"use server";

import { addNote, attachNote, dropQuote, removeNote } from "@whytrail/capture";
import { getStoredEntry } from "@whytrail/search";
import { UserError } from "@whytrail/system";
import { type ActionResult, formLines, formText, performChange } from "@/lib/server-action.ts";

export async function addNoteAction(form: FormData): Promise<ActionResult> {
  return performChange((repo) =>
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

export async function attachNoteAction(form: FormData): Promise<ActionResult> {
  return performChange((repo) => {
    const revision = formText(form, "other") || formText(form, "recent");
    return attachNote(repo, formText(form, "id"), revision, (key) => getStoredEntry(repo.root, key));
  });
}

export async function dropQuoteAction(id: string): Promise<ActionResult> {
  return performChange(async (repo) => {
    if (!(await dropQuote(repo, String(id)))) {
      throw new UserError("That quote is no longer waiting. A commit may have taken it.");
    }
  });
}

export async function removeNoteAction(id: string): Promise<ActionResult> {
  return performChange(async (repo) => {
    if (!(await removeNote(repo, String(id)))) {
      throw new UserError("That note is no longer waiting. A commit may have taken it.");
    }
  });
}
