import { statSync } from "node:fs";
import { join } from "node:path";
import type { FileChange, Repo } from "@whytrail/git";
import { changedFiles, isScratch, statOf } from "./changed-files.ts";
import { conversationOf, isSameConversation } from "./conversation.ts";
import { type Changes, lossesOf } from "./evidence.ts";
import { type KeptNote, type NotedFile, ownFiles, worktreeOf } from "./kept.ts";
import { lastLeft, stepsSince } from "./lineage.ts";
import { isNamed } from "./select.ts";
import { stashedChanges, stashesSince } from "./stashes.ts";
import { traceChange } from "./trace.ts";
import type { CommitScope, Note } from "./types.ts";

/** One note and one commit. */
export interface Pairing {
  repo: Repo;
  scope: CommitScope;
  changes: Changes;
  branch: string;
  kept: KeptNote;
  note: Note;
  /** The note was written on the branch that is being committed to. */
  isOfBranch: boolean;
}

const UNDOING =
  /\b(?:revert|undo|undid|roll(?:s|ed|ing)?[ -]?back|back(?:s|ed|ing)? (?:it |this |that )?out|go(?:ing)? back|regress|broke|breaks)|回滚|回退|撤销|撤回|还原/i;

/** Whether a commit holds the work that a note was written about. In doubt it does not, and the note waits. */
export async function belongsTo(pairing: Pairing): Promise<boolean> {
  const { repo, scope, kept, note, isOfBranch } = pairing;
  const own = ownFiles(kept);
  if (note.files.length > 0 && !touchesNamed(pairing, scope.changes) && !amendsNamed(pairing)) {
    // A file that was renamed since is known by its content.
    return pairing.changes.holdAny(own);
  }
  const isIntegration = scope.kind !== "commit" && scope.kind !== "amend";
  if (isIntegration && kept.during === "conflict" && isOfBranch) {
    const wasAborted = (await stepsSince(repo, kept)).some(({ message }) => message.startsWith("reset:"));
    if (!wasAborted) return true;
  }
  if (scope.writtenAfter !== undefined && isOfBranch) {
    // The rebase itself has rewritten these files since, so their content tells nothing.
    if (own.length === 0 || own.some((file) => pairing.changes.of(file).length > 0)) return true;
  }
  if (own.length > 0 && (await holdsWork(pairing, own))) return true;
  if (isIntegration) return own.length === 0 && isOfBranch && isAboutIntegration(pairing);
  return (await mayBePlan(pairing, own)) && fulfilsPlan(pairing);
}

const sameConversation = ({ kept, note }: Pairing): boolean | undefined =>
  note.files.length > 0 ? undefined : isSameConversation(kept.conversation, conversationOf(process.env));

function touchesNamed(
  { changes, note }: Pairing,
  files: readonly Pick<FileChange, "path" | "oldPath">[],
): boolean {
  return files.some((file) => changes.pathsOf(file, note.files).some((path) => isNamed(note.files, path)));
}

function amendsNamed(pairing: Pairing): boolean {
  const amended = (pairing.scope.amendedFiles ?? []).map((path) => ({ path }));
  return ownFiles(pairing.kept).length === 0 && touchesNamed(pairing, amended);
}

/** For a note that was written after its edits. Their paths are enough, until they may have been lost. */
async function holdsWork(pairing: Pairing, own: readonly NotedFile[]): Promise<boolean> {
  const { repo, scope, changes, kept } = pairing;
  const present = own.filter((file) => changes.of(file).length > 0 || !statOf(repo, file.path));
  if (present.length === 0) return false;
  const wasLost = await lossesOf(repo, kept);
  // Changes that still lie in another work tree are not these, however alike they are.
  if (kept.worktree !== worktreeOf(repo)) return changes.holdAny(present.filter(wasLost));
  // Another agent's commit takes a note only by taking all that there is.
  if (sameConversation(pairing) === false)
    return present.length === own.length && (await changes.holdAny(own)) && !(await hasOtherEdits(pairing));
  const isPlain = scope.kind === "commit" || scope.kind === "amend";
  for (const file of present) {
    const change = changes.of(file).find(({ oldOid }) => oldOid === file.oldOid);
    const isUnbroken = isPlain && change && !wasLost(file);
    if (isUnbroken ? !(await changes.leaveOut(file, change)) : await changes.hold(file)) return true;
  }
  return false;
}

/** Whether the note may be about edits that came after it, although files were changed when it was written. */
async function mayBePlan(pairing: Pairing, own: readonly NotedFile[]): Promise<boolean> {
  const { repo, scope, changes, kept } = pairing;
  if (own.length === 0) return true;
  const noted = new Set(kept.files?.map(({ path }) => path));
  const later = scope.changes.filter(({ path }) => !noted.has(path));
  if (pairing.note.files.length > 0)
    return touchesNamed(pairing, later) && !own.some(await lossesOf(repo, kept));
  // An agent that has left those files alone, and commits others, found them changed by someone else.
  const isLeftAlone = (file: NotedFile): boolean =>
    changes.of(file).length === 0 && (statOf(repo, file.path)?.mtimeMs ?? 0) <= kept.writtenAt;
  return (
    sameConversation(pairing) === true &&
    scope.kind === "commit" &&
    later.length > 0 &&
    own.every(isLeftAlone) &&
    !own.some(await lossesOf(repo, kept))
  );
}

/** For a note whose edits were not seen: it came before them, or was written by hand. */
async function fulfilsPlan(pairing: Pairing): Promise<boolean> {
  const { repo, scope, changes, kept, note } = pairing;
  const isSame = sameConversation(pairing);
  if (isSame === false || !(pairing.isOfBranch || (await cameAlong(pairing)))) return false;
  const claimed = new Set(kept.files?.flatMap(({ path, role }) => (role === "other" ? path : [])));
  const isOthers = scope.changes.length > 0 && scope.changes.every(({ path }) => claimed.has(path));
  if (isOthers && !isSame && note.files.length === 0) return false;
  if (scope.changes.length === 0 && (await hasOtherEdits(pairing))) return false;
  const stashes = await stashesSince(repo, kept, [kept.branch, pairing.branch]);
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

/** Whether the commit leaves edits behind that the note could be about. */
async function hasOtherEdits(pairing: Pairing): Promise<boolean> {
  const { repo, scope, kept, note } = pairing;
  const committed = new Set(scope.changes.flatMap(({ path, oldPath = path }) => [path, oldPath]));
  const idle = new Set(kept.files?.flatMap(({ path, role }) => (role === "idle" ? path : [])));
  return (await changedFiles(repo)).some((file) => {
    if (committed.has(file.path) || isScratch(file)) return false;
    if (note.files.length > 0) return touchesNamed(pairing, [file]);
    return (file.modifiedAt ?? 0) > kept.writtenAt || (file.state !== "untracked" && !idle.has(file.path));
  });
}

/** A merge, a pick or a revert is not the work that a plan is for, unless the note says that it is. */
function isAboutIntegration(pairing: Pairing): boolean {
  const { scope, note } = pairing;
  if (sameConversation(pairing) === false) return false;
  if (scope.kind === "pick") return /\b(?:cherry.?pick|back.?port)/i.test(note.text);
  if (scope.kind === "merge") return /\bconflict|冲突/i.test(note.text);
  const { bugs, supersedes } = note.findings;
  return UNDOING.test(note.text) || note.files.length + bugs.length + supersedes.length > 0;
}
