"use server";

import { answerRun, cancelRun, recordRun, resumeRun } from "@whytrail/runs";
import { change, type Outcome } from "../change.ts";
import { runHome } from "./home.ts";

export async function cancelRunAction(id: string): Promise<Outcome> {
  return change((repo) => cancelRun(runHome(repo), String(id)));
}

export async function resumeRunAction(id: string): Promise<Outcome> {
  return change(async (repo) => resumeRun(runHome(repo), String(id)));
}

export async function recordRunAction(id: string): Promise<Outcome> {
  return change((repo) => recordRun(runHome(repo), String(id)));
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
