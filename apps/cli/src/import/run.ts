import { resolve } from "node:path";
import { findRepo, type Repo } from "@whytrail/git";
import { ARCHIVES_DIR } from "@whytrail/history";
import { type ImportOptions, importAdr, importGit, importGithub } from "@whytrail/import";
import { getLinkedEntries } from "@whytrail/search";
import { count, print, printable, printJson } from "../output.ts";
import { withProgressBar } from "./progress-bar.ts";

export interface ImportArgs {
  cwd: string;
  json?: boolean | undefined;
}

async function runImport<T extends { files: string[] }>(
  { cwd, json }: ImportArgs,
  work: (repo: Repo, options: ImportOptions) => Promise<T>,
  summary: (result: T) => (string | false)[],
): Promise<void> {
  const repo = await findRepo(cwd);
  const result = await withImportOptions(repo, (options) => work(repo, options));
  if (json) return printJson(result);
  for (const line of summary(result)) if (line) print(printable(line));
  printWritten(result.files);
}

export function withImportOptions<T>(repo: Repo, work: (options: ImportOptions) => Promise<T>): Promise<T> {
  return withProgressBar((onProgress) =>
    work({ onProgress, linkedEntries: () => getLinkedEntries(repo.root, { onProgress }) }),
  );
}

export function printWritten(files: readonly string[]): void {
  if (files.length === 0) return;
  print(
    `Wrote ${count(files.length, "file")} in ${ARCHIVES_DIR}/. Nothing was committed: add and commit that folder.`,
  );
}

export function runGitImport(call: ImportArgs, range: string): Promise<void> {
  return runImport(
    call,
    (repo, options) => importGit(repo, range, options),
    ({ imported, relinked, decisions, bugs, skipped }) => [
      imported > 0
        ? `Imported ${count(imported, "commit")}, with ${count(decisions, "decision")} and ${count(bugs, "bug")}.`
        : "No commit to import.",
      relinked > 0 &&
        `Moved ${count(relinked, "entry", "entries")} to commits that were rewritten since the last import.`,
      skipped.has_entry > 0 && `${count(skipped.has_entry, "commit")} already had an entry.`,
      skipped.forgotten > 0 && `Left out ${count(skipped.forgotten, "commit")} whose entry was forgotten.`,
      skipped.shallow > 0 &&
        "This clone is shallow. For its oldest commit and those before, run `git fetch --unshallow` and import again.",
    ],
  );
}

export function runAdrImport(call: ImportArgs, folder: string): Promise<void> {
  return runImport(
    call,
    (repo, options) => importAdr(repo, resolve(call.cwd, folder), options),
    ({ records, imported, revised, unchanged, inactive, skipped }) => [
      `Read ${count(records, "record")}: ${imported} new, ${revised} changed, ${unchanged} unchanged.`,
      ...inactive.map(({ file, status }) => `No decision in force in ${file}: its status is ${status}.`),
      ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}.`),
    ],
  );
}

export function runGithubImport(
  call: ImportArgs,
  { repo: repository, restart }: { repo?: string; restart?: boolean },
): Promise<void> {
  return runImport(
    call,
    (repo, options) => importGithub(repo, { ...options, repository, restart }),
    ({ pull_requests, revised, skipped, ...result }) => [
      `Read ${count(pull_requests, "merged pull request")} of ${result.repository}, and added to ${count(revised, "entry", "entries")}.`,
      skipped.no_reason > 0 && `${count(skipped.no_reason, "description")} gave no reason.`,
      skipped.not_on_branch > 0 &&
        `This branch has no commit of ${count(skipped.not_on_branch, "pull request")}. If it is behind, pull and import again.`,
    ],
  );
}
