"use server";

import { answerRun, cancelRun, recordRun, resumeRun } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { UserError } from "@whytrail/system";
import { change, type Outcome } from "../change.ts";
import { runHome } from "./home.ts";
import { editedNotes } from "./note-fields.ts";

export async function cancelRunAction(id: string): Promise<Outcome> {
  return change((repo) => cancelRun(runHome(repo), String(id)));
}

export async function resumeRunAction(id: string): Promise<Outcome> {
  return change(async (repo) => resumeRun(runHome(repo), String(id)));
}

/** `shownAt` is the time of the result that the form was filled from. */
export async function recordRunAction(id: string, shownAt: string, form: FormData): Promise<Outcome> {
  return change((repo) =>
    recordRun(runHome(repo), String(id), loadKind, (notes, { updated_at }) => {
      if (updated_at !== shownAt)
        throw new UserError("The run has gone on since. Close this, and open it again.");
      return editedNotes(notes, form);
    }),
  );
}

export async function answerRunAction(
  id: string,
  question: string,
  choice: string,
  text: string,
): Promise<Outcome> {
  const answer = { choice: String(choice), text: String(text) };
  return change(async (repo) => answerRun(runHome(repo), String(id), answer, String(question)));
}
