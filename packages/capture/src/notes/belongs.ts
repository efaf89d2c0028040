import { posix } from "node:path";
import { statOf } from "./changed-files.ts";
import { lossesOf } from "./evidence.ts";
import { type NotedFile, ownFiles, worktreeOf } from "./kept.ts";
import { stepsSince } from "./lineage.ts";
import { hasOtherEdits, isCommitters, type Pairing, touchesNamed } from "./pairing.ts";
import { fulfilsPlan, mayBePlan } from "./plans.ts";
import { traceChange } from "./trace.ts";
import { FRESH_MS } from "./work.ts";

const UNDOING =
  /\b(?:revert|undo|undid|roll(?:s|ed|ing)?[ -]?back|back(?:s|ed|ing)? (?:it |this |that )?out|go(?:ing)? back|regress|broke|breaks)|回滚|回退|撤销|撤回|还原/i;

/** Whether a commit holds the work that a note was written about. In doubt it does not, and the note waits. */
export async function belongsTo(pairing: Pairing): Promise<boolean> {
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
  if (note.files.length > 0 && !touchesNamed(pairing, scope.changes) && !amendsNamed(pairing)) {
    // A file that was renamed since is known by its content.
    return pairing.changes.holdAny(own);
  }
  if (scope.writtenAfter !== undefined && isOfBranch) {
    // The rebase itself has rewritten these files since, so their content tells nothing.
    if (own.length === 0 || own.some((file) => pairing.changes.of(file).length > 0)) return true;
  }
  if (own.length > 0 && (await holdsWork(pairing, own))) return true;
  if (isIntegration) return own.length === 0 && isOfBranch && isAboutIntegration(pairing);
  return (await mayBePlan(pairing, own)) && fulfilsPlan(pairing);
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
  const wasLost = await lossesOf(repo, kept, changes);
  // Changes that still lie in another work tree are not these, however alike they are.
  if (kept.worktree !== worktreeOf(repo)) return changes.holdAny(present.filter(wasLost));
  // Another agent's commit takes a note only by taking all that there is, as when it carries on another's work.
  if (isCommitters(pairing) === false) {
    const isAll = present.length === own.length && !(await hasOtherEdits(pairing));
    const hasOwnPlan = pairing.waiting.some(
      (other) => isCommitters(pairing, other) && ownFiles(other).length === 0,
    );
    return isAll && !hasOwnPlan && !mayBeAboutOthers(pairing, own) && changes.holdAny(own);
  }
  const isPlain = scope.kind === "commit" || scope.kind === "amend";
  for (const file of present) {
    const change = changes.of(file).find(({ oldOid }) => oldOid === file.oldOid);
    const isUnbroken = isPlain && change && !wasLost(file);
    if (isUnbroken ? !(await changes.leaveOut(file, change)) : await changes.hold(file)) return true;
  }
  return false;
}

/** An agent that logs before it edits finds another's changes. While it may be at work, only a shared word tells. */
function mayBeAboutOthers({ kept, scope }: Pairing, own: readonly NotedFile[]): boolean {
  const { text, writtenAt, files = [] } = kept;
  // Whatever was edited after the note is in the commit too.
  if (scope.changes.some(({ path }) => !files.some((file) => file.path === path))) return false;
  const said = new Set(traceChange(undefined, Buffer.from(text)).words);
  const isMentioned = ({ path, trace }: NotedFile): boolean =>
    text.includes(posix.basename(path)) || trace.words.some((word) => said.has(word));
  return Date.now() - writtenAt < FRESH_MS && !own.some(isMentioned);
}

/** A merge, a pick or a revert is not the work that a plan is for, unless the note says that it is. */
function isAboutIntegration(pairing: Pairing): boolean {
  const { scope, note } = pairing;
  if (isCommitters(pairing) === false) return false;
  if (scope.kind === "pick") return /\b(?:cherry.?pick|back.?port)/i.test(note.text);
  if (scope.kind === "merge") return /\bconflict|冲突/i.test(note.text);
  const { bugs, supersedes } = note.findings;
  return UNDOING.test(note.text) || note.files.length + bugs.length + supersedes.length > 0;
}
