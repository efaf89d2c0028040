import { findRepo, type Repo } from "@whytrail/git";
import { ARCHIVES_DIR } from "@whytrail/history";
import { type ImportOptions, importGit } from "@whytrail/history/import";
import { getLinkedEntries } from "@whytrail/search";
import { count, print, printJson } from "../output.ts";
import { withProgressBar } from "./progress-bar.ts";

export interface Call {
  cwd: string;
  json?: boolean | undefined;
}

async function run<T extends { files: string[] }>(
  { cwd, json }: Call,
  work: (repo: Repo, options: ImportOptions) => Promise<T>,
  summary: (result: T) => (string | false)[],
): Promise<void> {
  const repo = await findRepo(cwd);
  const result = await withProgressBar((onProgress) =>
    work(repo, { onProgress, linkedEntries: () => getLinkedEntries(repo.root, { onProgress }) }),
  );
  if (json) return printJson(result);
  for (const line of summary(result)) if (line) print(line);
  if (result.files.length === 0) return;
  print(`Wrote ${count(result.files.length, "file")} in ${ARCHIVES_DIR}/. Nothing was committed. To share:`);
  print(`  git add :/${ARCHIVES_DIR} && git commit -m "chore: import history"`);
}

export function runGitImport(call: Call, range: string): Promise<void> {
  return run(
    call,
    (repo, options) => importGit(repo, range, options),
    ({ imported, decisions, bugs, skipped }) => [
      imported > 0
        ? `Imported ${count(imported, "commit")}, with ${count(decisions, "decision")} and ${count(bugs, "bug")}.`
        : "No commit to import.",
      skipped.has_entry > 0 && `${count(skipped.has_entry, "commit")} already had an entry.`,
      skipped.forgotten > 0 && `Left out ${count(skipped.forgotten, "commit")} whose entry was forgotten.`,
      skipped.shallow > 0 &&
        "This clone is shallow. For its oldest commit and those before, run `git fetch --unshallow` and import again.",
    ],
  );
}
