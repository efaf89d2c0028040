import { statSync } from "node:fs";
import { join } from "node:path";
import { type FileChange, gitRecords } from "@whytrail/git";
import { lastBranchLeft, notesOfBranch, stepsSince } from "../git/branch-history.ts";
import { statWorkFile } from "../git/changed-files.ts";
import { stashedChanges, stashesSince } from "../git/stashes.ts";
import { type NotedFile, worktreeKey } from "../storage/records.ts";
import { findLostEdits } from "./change-set.ts";
import { hashEdit } from "./edit-hashes.ts";
import { hasOtherEdits, isByCommitter, type Pairing, touchesNamedFiles } from "./pairing.ts";

// The rules for a note that came before its edits.

/** Whether the note may be about edits that came after it, although files were changed when it was written. */
export async function mayPrecedeEdits(pairing: Pairing, own: readonly NotedFile[]): Promise<boolean> {
  const { repo, scope, changes, kept } = pairing;
  if (own.length === 0) return true;
  const noted = new Set(kept.files?.map(({ path }) => path));
  const later = scope.changes.filter(({ path }) => !noted.has(path));
  if (pairing.note.files.length > 0)
    return touchesNamedFiles(pairing, later) && !own.some(await findLostEdits(repo, kept, changes));
  // In a shared checkout: if the note's author commits other files and has not touched the noted ones, those were
  // another agent's edits.
  if (isByCommitter(pairing) !== true || scope.kind !== "commit" || later.length === 0) return false;
  if (own.some((file) => changes.touching(file).length > 0)) return false;
  // The first commit after the note took the noted files and left the note, so they were not its work.
  const [step] = await stepsSince(repo, kept);
  if (step?.message.startsWith("commit:")) {
    const taken = await gitRecords(repo.root, ["diff-tree", "-r", "-z", "--name-only", step.oid, "--"]);
    if (own.every(({ path }) => taken.includes(path))) return true;
  }
  return (
    pairing.waiting.some((other) => isByCommitter(pairing, other) === false) &&
    own.every((file) => (statWorkFile(repo, file.path)?.mtimeMs ?? 0) <= kept.writtenAt) &&
    !own.some(await findLostEdits(repo, kept, changes))
  );
}

/**
 * Whether this commit is the work of a note that has no edits of its own, because it came before them or was written by
 * hand.
 */
export async function matchesLaterEdits(pairing: Pairing): Promise<boolean> {
  const { repo, scope, changes, kept, note } = pairing;
  const isSame = isByCommitter(pairing);
  if (isSame === false || !(pairing.isOfBranch || (await editsCameWithSwitch(pairing)))) return false;
  const claimed = new Set(kept.files?.flatMap(({ path, role }) => (role === "other" ? path : [])));
  const isOthers = scope.changes.length > 0 && scope.changes.every(({ path }) => claimed.has(path));
  if (isOthers && !isSame && note.files.length === 0) return false;
  if (scope.changes.length === 0 && (await hasOtherEdits(pairing))) return false;
  const stashes: string[] = [];
  for (const { oid, branch } of await stashesSince(repo, kept)) {
    if (branch === kept.branch || (await notesOfBranch(repo, branch, [kept])).size > 0) stashes.push(oid);
  }
  const stashed = (await stashedChanges(repo, stashes)).filter(
    (file) =>
      (note.files.length === 0 || touchesNamedFiles(pairing, [file])) &&
      !kept.files?.some(({ path, role }) => path === file.path && role !== "idle"),
  );
  for (const { path, oldOid, newOid } of stashed) {
    const trace = hashEdit(await changes.read(oldOid), await changes.read(newOid));
    if (await changes.contains({ path, role: "own", trace })) return true;
  }
  return stashed.length === 0;
}

/** Whether the committed edits were made before the last switch, which left the note's branch. */
async function editsCameWithSwitch({ repo, scope, kept, branch }: Pairing): Promise<boolean> {
  if (kept.worktree !== worktreeKey(repo) || kept.branch === branch) return false;
  if (lastBranchLeft(await stepsSince(repo, kept)) !== kept.branch) return false;
  const switchedAt = statSync(join(repo.gitDir, "HEAD")).mtimeMs;
  const isCarried = ({ path }: FileChange): boolean =>
    (statWorkFile(repo, path)?.ctimeMs ?? switchedAt) < switchedAt &&
    !kept.files?.some((file) => file.path === path);
  return branch !== "HEAD" && kept.writtenAt <= switchedAt && scope.changes.some(isCarried);
}
