import { statSync } from "node:fs";
import { join } from "node:path";
import { type FileChange, gitRecords } from "@whytrail/git";
import { statOf } from "./changed-files.ts";
import { lossesOf } from "./evidence.ts";
import { type NotedFile, worktreeOf } from "./kept.ts";
import { lastLeft, notesOfBranch, stepsSince } from "./lineage.ts";
import { hasOtherEdits, isCommitters, type Pairing, touchesNamed } from "./pairing.ts";
import { stashedChanges, stashesSince } from "./stashes.ts";
import { traceChange } from "./trace.ts";

// The rules for a note that came before its edits.

/** Whether the note may be about edits that came after it, although files were changed when it was written. */
export async function mayBePlan(pairing: Pairing, own: readonly NotedFile[]): Promise<boolean> {
  const { repo, scope, changes, kept } = pairing;
  if (own.length === 0) return true;
  const noted = new Set(kept.files?.map(({ path }) => path));
  const later = scope.changes.filter(({ path }) => !noted.has(path));
  if (pairing.note.files.length > 0)
    return touchesNamed(pairing, later) && !own.some(await lossesOf(repo, kept, changes));
  // An agent that shares the checkout, has left those files alone and commits others, found them changed by another.
  if (isCommitters(pairing) !== true || scope.kind !== "commit" || later.length === 0) return false;
  if (own.some((file) => changes.of(file).length > 0)) return false;
  // The first commit after the note has taken them, and not the note.
  const [step] = await stepsSince(repo, kept);
  if (step?.message.startsWith("commit:")) {
    const taken = await gitRecords(repo.root, ["diff-tree", "-r", "-z", "--name-only", step.oid, "--"]);
    if (own.every(({ path }) => taken.includes(path))) return true;
  }
  return (
    pairing.waiting.some((other) => isCommitters(pairing, other) === false) &&
    own.every((file) => (statOf(repo, file.path)?.mtimeMs ?? 0) <= kept.writtenAt) &&
    !own.some(await lossesOf(repo, kept, changes))
  );
}

/** For a note whose edits were not seen: it came before them, or was written by hand. */
export async function fulfilsPlan(pairing: Pairing): Promise<boolean> {
  const { repo, scope, changes, kept, note } = pairing;
  const isSame = isCommitters(pairing);
  if (isSame === false || !(pairing.isOfBranch || (await cameAlong(pairing)))) return false;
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
      (note.files.length === 0 || touchesNamed(pairing, [file])) &&
      !kept.files?.some(({ path, role }) => path === file.path && role !== "idle"),
  );
  for (const { path, oldOid, newOid } of stashed) {
    const trace = traceChange(await changes.read(oldOid), await changes.read(newOid));
    if (await changes.hold({ path, role: "own", trace })) return true;
  }
  return stashed.length === 0;
}

/** Whether the committed edits were made before the last switch, which left the note's branch. */
async function cameAlong({ repo, scope, kept, branch }: Pairing): Promise<boolean> {
  if (kept.worktree !== worktreeOf(repo) || kept.branch === branch) return false;
  if (lastLeft(await stepsSince(repo, kept)) !== kept.branch) return false;
  const switchedAt = statSync(join(repo.gitDir, "HEAD")).mtimeMs;
  const isCarried = ({ path }: FileChange): boolean =>
    (statOf(repo, path)?.ctimeMs ?? switchedAt) < switchedAt &&
    !kept.files?.some((file) => file.path === path);
  return branch !== "HEAD" && kept.writtenAt <= switchedAt && scope.changes.some(isCarried);
}
