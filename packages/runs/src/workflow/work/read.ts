import { git, gitRecords, UserError } from "@whytrail/git";
import { diffText } from "../../material/diff.ts";
import { readShareable } from "../../material/files.ts";
import { snapshot } from "../../material/snapshot.ts";
import type { Scope } from "./scope.ts";

const MAX_FILE_BYTES = 1024 * 1024;
const DIFF_BYTES = 120 * 1024;
const OWN = ".context";

/** Redacted. A file that is no text, or leads outside, counts as missing. */
export async function readOwnFile({ run, located }: Scope, file: string): Promise<string | undefined> {
  const path = `${located.folder}/${file}`;
  const { text, withheld, cut } = await readShareable(run.cwd, path, run.redactor, {
    maxBytes: MAX_FILE_BYTES,
  });
  if (cut) throw new UserError(`${path} is larger than 1 MB, so no gate could read all of it. Shorten it.`);
  return withheld ? undefined : text;
}

export async function readChanges({ run, located }: Scope): Promise<{ diff: string; files: string[] }> {
  const { repo, workflow } = located;
  const from =
    workflow.base ?? (await git(repo.root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }));
  const { tree } = await snapshot(repo, "worktree");
  const options = { maxBytes: DIFF_BYTES, redactor: run.redactor, exclude: OWN };
  const diff = await diffText(repo, { from: workflow.base, to: tree }, options);
  const names = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--end-of-options", from, tree];
  const files = await gitRecords(repo.root, names);
  return { diff, files: files.filter((path) => !path.startsWith(`${OWN}/`)) };
}
