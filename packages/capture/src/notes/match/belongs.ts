import { posix } from "node:path";
import { stepsSince } from "../git/branch-history.ts";
import { statWorkFile } from "../git/changed-files.ts";
import { type NotedFile, ownFiles, worktreeKey } from "../storage/records.ts";
import { matchesLaterEdits, mayPrecedeEdits } from "./before-edits.ts";
import { findLostEdits } from "./change-set.ts";
import { hashEdit } from "./edit-hashes.ts";
import { FRESH_MS } from "./noted-files.ts";
import { hasOtherEdits, isByCommitter, type Pairing, touchesNamedFiles } from "./pairing.ts";

const UNDOING =
  /\b(?:revert|undo|undid|roll(?:s|ed|ing)?[ -]?back|back(?:s|ed|ing)? (?:it |this |that )?out|go(?:ing)? back|regress|broke|breaks)|回滚|回退|撤销|撤回|还原/i;

/** Whether a commit holds the work that a note was written about. In doubt it does not, and the note waits. */
export async function belongsToCommit(pairing: Pairing): Promise<boolean> {
  const { repo, scope, kept, note, isOfBranch } = pairing;
  const own = ownFiles(kept);
  const isIntegration = scope.kind !== "commit" && scope.kind !== "amend";
  if (
    isIntegration &&
    kept.during === "conflict" &&
    isOfBranch &&
    (note.files.length === 0 || own.length > 0)
  ) {
    const wasAborted = (await stepsSince(repo, kept)).some(({ message }) => message.startsWith("reset:"));
    if (!wasAborted) return true;
  }
  if (note.files.length > 0 && !touchesNamedFiles(pairing, scope.changes) && !amendsNamed(pairing)) {
    // A file that was renamed since is known by its content.
    return pairing.changes.containsAny(own);
  }
  if (scope.writtenAfter !== undefined && isOfBranch) {
    // The rebase itself has rewritten these files since, so their content tells nothing.
    if (own.length === 0 || own.some((file) => pairing.changes.touching(file).length > 0)) return true;
  }
  if (own.length > 0 && (await holdsWork(pairing, own))) return true;
  if (isIntegration) return own.length === 0 && isOfBranch && isAboutIntegration(pairing);
  return (await mayPrecedeEdits(pairing, own)) && matchesLaterEdits(pairing);
}

function amendsNamed(pairing: Pairing): boolean {
  const amended = (pairing.scope.amendedFiles ?? []).map((path) => ({ path }));
  return ownFiles(pairing.kept).length === 0 && touchesNamedFiles(pairing, amended);
}

/**
 * For a note that was written after its edits. Matching paths are enough, unless the edits may have been lost since.
 * Then the content must match.
 */
async function holdsWork(pairing: Pairing, own: readonly NotedFile[]): Promise<boolean> {
  const { repo, scope, changes, kept } = pairing;
  const present = own.filter((file) => changes.touching(file).length > 0 || !statWorkFile(repo, file.path));
  if (present.length === 0) return false;
  const wasLost = await findLostEdits(repo, kept, changes);
  // Changes that still lie in another work tree are not these, however alike they are.
  if (kept.worktree !== worktreeKey(repo)) return changes.containsAny(present.filter(wasLost));
  // Another agent's commit takes the note only if it commits all the work there is, as when one agent continues
  // another's task.
  if (isByCommitter(pairing) === false) {
    const isAll = present.length === own.length && !(await hasOtherEdits(pairing));
    const hasOwnPlan = pairing.waiting.some(
      (other) => isByCommitter(pairing, other) && ownFiles(other).length === 0,
    );
    return isAll && !hasOwnPlan && !mayBeAboutOthers(pairing, own) && changes.containsAny(own);
  }
  const isPlain = scope.kind === "commit" || scope.kind === "amend";
  for (const file of present) {
    const change = changes.touching(file).find(({ oldOid }) => oldOid === file.oldOid);
    const isUnbroken = isPlain && change && !wasLost(file);
    if (isUnbroken ? !(await changes.leavesUnstaged(file, change)) : await changes.contains(file))
      return true;
  }
  return false;
}

/**
 * A note logged before its edits may have picked up another agent's changed files. While it is recent, assume so,
 * unless its text names one of the files or shares a word with their edits.
 */
function mayBeAboutOthers({ kept, scope }: Pairing, own: readonly NotedFile[]): boolean {
  const { text, writtenAt, files = [] } = kept;
  // Whatever was edited after the note is in the commit too.
  if (scope.changes.some(({ path }) => !files.some((file) => file.path === path))) return false;
  const said = new Set(hashEdit(undefined, Buffer.from(text)).words);
  const isMentioned = ({ path, trace }: NotedFile): boolean =>
    text.includes(posix.basename(path)) || trace.words.some((word) => said.has(word));
  return Date.now() - writtenAt < FRESH_MS && !own.some(isMentioned);
}

/** A merge, pick or revert takes a note without edits only if the note is about such an operation. */
function isAboutIntegration(pairing: Pairing): boolean {
  const { scope, note } = pairing;
  if (isByCommitter(pairing) === false) return false;
  if (scope.kind === "pick") return /\b(?:cherry.?pick|back.?port)/i.test(note.text);
  if (scope.kind === "merge") return /\bconflict|冲突/i.test(note.text);
  const { bugs, supersedes } = note.findings;
  return UNDOING.test(note.text) || note.files.length + bugs.length + supersedes.length > 0;
}
