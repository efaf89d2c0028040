"use server";

import { answerRun, cancelRun, recordRun, resumeRun } from "@whytrail/engine";
import { loadKind } from "@whytrail/run-kinds";
import { UserError } from "@whytrail/system";
import { type ActionResult, performChange } from "../server-action.ts";
import { dashboardRunHome } from "./home.ts";
import { editedNotes } from "./note-fields.ts";

export async function cancelRunAction(id: string): Promise<ActionResult> {
  return performChange((repo) => cancelRun(dashboardRunHome(repo), String(id)));
}

export async function resumeRunAction(id: string): Promise<ActionResult> {
  return performChange(async (repo) => resumeRun(dashboardRunHome(repo), String(id)));
}

/** `shownAt` is the time of the result that the form was filled from. */
export async function recordRunAction(id: string, shownAt: string, form: FormData): Promise<ActionResult> {
  return performChange((repo) =>
    recordRun(dashboardRunHome(repo), String(id), loadKind, (notes, { updated_at }) => {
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
): Promise<ActionResult> {
  const answer = { choice: String(choice), text: String(text) };
  return performChange(async (repo) =>
    answerRun(dashboardRunHome(repo), String(id), answer, String(question)),
  );
}
