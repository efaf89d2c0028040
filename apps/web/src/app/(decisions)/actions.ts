"use server";

import { forgetMeaningFailure, startMeaning, stopMeaning } from "@/lib/meaning.ts";
import { type ActionResult, performChange } from "@/lib/server-action.ts";

export async function startMeaningAction(model: string): Promise<ActionResult> {
  return performChange((repo) => startMeaning(repo, String(model)));
}

export async function stopMeaningAction(): Promise<ActionResult> {
  return performChange(stopMeaning);
}

export async function dismissMeaningFailureAction(): Promise<ActionResult> {
  return performChange(async (repo) => forgetMeaningFailure(repo));
}
