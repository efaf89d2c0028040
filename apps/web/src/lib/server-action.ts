import type { Repo } from "@whytrail/git";
import { ok, type Result } from "@whytrail/system";
import { refresh } from "next/cache";
import { attempt } from "./attempt.ts";
import { repoToWrite } from "./repo.ts";

/** What a server action returns. Its value is the address of the page to show next, if any. */
export type ActionResult = Result<string | undefined>;

/** The body of every server action: checks the caller, does the work, and shows the page anew. */
export async function performChange(work: (repo: Repo) => Promise<unknown>): Promise<ActionResult> {
  const result = await attempt(async () => work(await repoToWrite()));
  if (!result.ok) return result;
  refresh();
  return ok();
}

/** The body of a server action that makes something with a page of its own. `work` returns that page's address. */
export async function performCreate(work: (repo: Repo) => Promise<string>): Promise<ActionResult> {
  return attempt(async () => work(await repoToWrite()));
}

export function formText(form: FormData, name: string): string {
  const value = form.get(name);
  // A browser sends the lines of a text area with CRLF.
  return typeof value === "string" ? value.trim().replaceAll("\r\n", "\n") : "";
}

export function optionalFormText(form: FormData, name: string): string | undefined {
  return formText(form, name) || undefined;
}

export function formLines(form: FormData, name: string): string[] {
  return formText(form, name)
    .split("\n")
    .flatMap((line) => line.trim() || []);
}
