import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { addNote } from "@whytrail/capture";
import type { Conflict } from "@whytrail/check";
import { findRepo } from "@whytrail/git";
import { checkChange } from "@whytrail/search";
import { TestRepo } from "@whytrail/testing";
import type { Case } from "./cases.ts";

function writeFiles(repo: TestRepo, files: Case["change"]): void {
  for (const [path, text] of Object.entries(files)) {
    if (text === null) rmSync(join(repo.dir, path), { force: true });
    else repo.write({ [path]: text });
  }
}

function revert(repo: TestRepo, sha: string, body = ""): void {
  // The body is typed under git's own message, as in an editor.
  const env = { BODY: body, GIT_EDITOR: `printf '\\n%s\\n' "$BODY" >>` };
  const { status, stderr } = repo.run("git", ["revert", body ? "--edit" : "--no-edit", sha], { env });
  if (status !== 0) throw new Error(`git revert failed: ${stderr}`);
}

/** Makes a case's commits through the real hooks, in a copy of `template`, and checks its change in the work tree. */
export async function runCase(
  template: TestRepo,
  { commits, change }: Case,
  folder: string,
): Promise<Conflict[]> {
  const repo = new TestRepo(template.sandbox, join(template.sandbox.dir, folder));
  cpSync(template.dir, repo.dir, { recursive: true, verbatimSymlinks: true });
  const found = await findRepo(repo.dir);
  const earlier = (index: number, now: number): string => `HEAD~${now - 1 - index}`;
  for (const [at, commit] of commits.entries()) {
    if ("revert" in commit) {
      revert(repo, earlier(commit.revert, at), commit.message);
      continue;
    }
    writeFiles(repo, commit.files);
    if (commit.note) {
      const { supersedes, ...note } = commit.note;
      const format = "--format=%(trailers:key=Context-Id,valueonly)";
      const ids = supersedes === undefined ? [] : [repo.git("log", "-1", format, earlier(supersedes, at))];
      await addNote(found, { ...note, supersedes: ids });
    }
    repo.git("add", "-A");
    repo.git("commit", "--allow-empty", "-m", commit.message);
  }
  writeFiles(repo, change);
  return checkChange(found, {});
}
