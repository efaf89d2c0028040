import { diffText, readShareable, snapshot } from "@whytrail/engine";
import { git, gitRecords } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import type { CodeChanges } from "../gate.ts";
import { findBase } from "../state/base.ts";
import { codeDigest } from "../state/code-digest.ts";
import type { WorkScope } from "./scope.ts";

const MAX_FILE_BYTES = 1024 * 1024;
const DIFF_BYTES = 120 * 1024;
const OWN = ".context";

/** Redacted. A file that is no text, or leads outside, counts as missing. */
export async function readOwnFile({ run, located }: WorkScope, file: string): Promise<string | undefined> {
  const path = `${located.folder}/${file}`;
  const { text, withheld, cut } = await readShareable(run.cwd, path, run.redactor, {
    maxBytes: MAX_FILE_BYTES,
  });
  if (cut) throw new UserError(`${path} is larger than 1 MB, so no gate could read all of it. Shorten it.`);
  return withheld ? undefined : text;
}

/** Several gates in a row read the same changes, which take a dozen starts of git to gather. */
export async function readCodeChanges(scope: WorkScope): Promise<CodeChanges> {
  const { located, changes } = scope;
  const [base, code] = await Promise.all([findBase(located), codeDigest(located.repo)]);
  const known = changes.get(`${base} ${code}`);
  if (known) return known;
  const gathered = await gatherChanges(scope, base);
  if ((await codeDigest(located.repo)) === code) changes.set(`${base} ${code}`, gathered);
  return gathered;
}

async function gatherChanges(
  { run, located: { repo } }: WorkScope,
  base: string | undefined,
): Promise<CodeChanges> {
  const from = base ?? (await git(repo.root, ["hash-object", "-t", "tree", "--stdin"], { input: "" }));
  const { tree } = await snapshot(repo, "worktree");
  const options = { maxBytes: DIFF_BYTES, redactor: run.redactor, exclude: OWN };
  const diff = await diffText(repo, { from: base, to: tree }, options);
  const names = ["diff-tree", "-r", "-z", "--name-only", "--no-renames", "--end-of-options", from, tree];
  const files = await gitRecords(repo.root, names);
  return { diff, files: files.filter((path) => !path.startsWith(`${OWN}/`)) };
}
