import type { Repo } from "@whytrail/git";
import { refresh } from "next/cache";
import { attempt } from "./attempt.ts";
import { repoToWrite } from "./repo.ts";

export interface Outcome {
  problem?: string | undefined;
  /** The page to show next. */
  href?: string | undefined;
}

/** The body of every server action: checks the caller, does the work, and shows the page anew. */
export async function change(work: (repo: Repo) => Promise<unknown>): Promise<Outcome> {
  const { problem } = await attempt(async () => work(await repoToWrite()));
  if (!problem) refresh();
  return { problem };
}

/** As `change`, for work that makes something with a page of its own, whose address it gives. */
export async function create(work: (repo: Repo) => Promise<string>): Promise<Outcome> {
  const { value: href, problem } = await attempt(async () => work(await repoToWrite()));
  return { href, problem };
}

export function formText(form: FormData, name: string): string {
  const value = form.get(name);
  // A browser sends the lines of a text area with CRLF.
  return typeof value === "string" ? value.trim().replaceAll("\r\n", "\n") : "";
}

export function formGiven(form: FormData, name: string): string | undefined {
  return formText(form, name) || undefined;
}

export function formLines(form: FormData, name: string): string[] {
  return formText(form, name)
    .split("\n")
    .flatMap((line) => line.trim() || []);
}
