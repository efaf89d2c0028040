import type { Repo } from "@whytrail/git";
import { DETACHED } from "../storage/folders.ts";
import { type NoteRecord, noteWorktree, worktreeKey } from "../storage/records.ts";
import { endOfSecond, exactCreation, isUnborn, type ReflogEntry, readReflog, stepsFrom } from "./reflog.ts";

/**
 * A period in which notes written on `branch` count for the current one: an earlier name of it, or the branch that it
 * started from. Without `branch`, any name counts.
 */
interface BranchSpan {
  branch?: string;
  from: number;
  until: number;
}

const RENAMED = /^Branch: renamed refs\/heads\/(\S+) to /;
const CREATED = /^branch: Created from (.+)/;
const MOVED = /^checkout: moving from (\S+) to (\S+)$/;
const COMMIT_ID = /^[0-9a-f]{40,64}$/;
const MAX_STEPS = 20;

/** HEAD's steps since a note was written, in its own work tree. For one written by hand, a few may be older. */
export async function stepsSince(repo: Repo, note: NoteRecord): Promise<ReflogEntry[]> {
  const steps = await stepsFrom(noteWorktree(repo, note), "HEAD", note.writtenAt);
  return steps.slice(note.stepsBefore ?? 0);
}

/** Where HEAD last moved from, if it has moved since the note. */
export function lastBranchLeft(steps: readonly ReflogEntry[]): string | undefined {
  const from = steps.flatMap(({ message }) => MOVED.exec(message)?.[1] ?? []).at(-1);
  return from && COMMIT_ID.test(from) ? DETACHED : from;
}

/**
 * The notes that were written on this branch: under its present name or an earlier one, or where it was started from.
 * A branch that had the name before and was deleted is another. No hook runs for any of this, so the reflogs tell.
 */
export async function notesOfBranch(
  repo: Repo,
  branch: string,
  notes: readonly NoteRecord[],
): Promise<Set<NoteRecord>> {
  const spans = await readBranchSpans(
    repo,
    branch,
    notes.some((note) => note.branch !== branch),
  );
  const found = new Set<NoteRecord>();
  for (const note of notes) {
    const isLocal = note.worktree === worktreeKey(repo);
    if (note.branch === DETACHED && !isLocal) continue;
    const name = note.branch === DETACHED ? await detachedLedTo(repo, note, spans) : note.branch;
    const since = note.followedAt ?? note.writtenAt;
    // Only a branch's own notes come from another work tree: the others are about the work there.
    const matches = ({ branch: spanned = name, from, until }: BranchSpan): boolean =>
      spanned === name && (isLocal || name === branch) && from <= since && since <= until;
    if (name && spans.some(matches)) found.add(note);
  }
  return found;
}

/** Each stay on a detached HEAD is a branch of its own. What is learned in a bisect is for the branch that follows. */
async function detachedLedTo(
  repo: Repo,
  note: NoteRecord,
  spans: readonly BranchSpan[],
): Promise<string | undefined> {
  const moves = (await stepsSince(repo, note))
    .filter(({ time }) => note.stepsBefore !== undefined || time * 1000 > note.writtenAt)
    .flatMap(({ message }) => MOVED.exec(message)?.[2] ?? []);
  const to = note.during === "bisect" ? moves.find((name) => !COMMIT_ID.test(name)) : moves[0];
  if (!to) return DETACHED;
  const at = spans.findIndex(({ branch }) => branch === to);
  if (at >= 0 && spans.slice(at + 1).some(({ branch }) => branch === DETACHED)) return DETACHED;
  return note.during === "bisect" ? to : undefined;
}

async function readBranchSpans(repo: Repo, start: string, looksBack: boolean): Promise<BranchSpan[]> {
  const spans: BranchSpan[] = [];
  const head = looksBack ? await readReflog(repo, "HEAD") : [];
  let branch: string | undefined = start;
  let until = Number.POSITIVE_INFINITY;
  for (let step = 0; step < MAX_STEPS && branch; step++) {
    const ref = `refs/heads/${branch}`;
    const log: ReflogEntry[] =
      branch === DETACHED ? [] : await readReflog(repo, ref, looksBack ? {} : { firstOnly: true });
    const [first] = log;
    const exact = first && exactCreation(repo, ref, first);
    // GIT_COMMITTER_DATE sets a reflog's times too.
    const isDated = first && CREATED.test(first.message) && first.time * 1000 <= Date.now();
    const from = isDated ? (exact ?? first.time * 1000) : 0;
    spans.push({ branch, from, until });
    // A copy has its original's reflog.
    if (!looksBack || branch === DETACHED || log.some(({ message }) => message.startsWith("Branch: copied ")))
      break;
    const names = log.flatMap((entry) => {
      const name = RENAMED.exec(entry.message)?.[1];
      if (name) spans.push({ branch: name, from, until: Math.min(until, endOfSecond(entry)) });
      return name ?? [];
    });
    // Before the first commit git logs nothing, and there is only one branch, whatever it was called.
    if (!first && head.length === 0 && (await isUnborn(repo, ref))) spans.push({ from, until });
    if (!first) break;
    if (first.message.startsWith("commit (initial)") && head[0]?.message === first.message)
      spans.push({ from, until: Math.min(until, exact ?? endOfSecond(first)) });
    // Only `switch -c` logs "from HEAD". With another start, a note of the same second may be younger than the branch.
    until = Math.min(
      until,
      exact ?? (first.message.endsWith(" HEAD") ? endOfSecond(first) : first.time * 1000),
    );
    branch = startedFrom(names[0] ?? branch, first, head);
  }
  return spans;
}

/**
 * The branch that was left for this new one, unless the new one began somewhere else. Reflogs count whole seconds, so
 * `git branch x` and `git switch x` within one second are taken for `git switch -c x`.
 */
function startedFrom(
  branch: string,
  creation: ReflogEntry,
  head: readonly ReflogEntry[],
): string | undefined {
  const startPoint = CREATED.exec(creation.message)?.[1];
  // `git switch topic` creates it from origin/topic, but that is a branch that existed.
  if (!startPoint || startPoint.endsWith(`/${branch}`)) return undefined;
  for (const [at, { time, message }] of head.entries()) {
    const [, from, to] =
      (time === creation.time || time === creation.time + 1 ? MOVED.exec(message) : null) ?? [];
    if (!from || to !== branch) continue;
    if (COMMIT_ID.test(from)) return head[at - 1]?.oid === creation.oid ? DETACHED : undefined;
    const isFromHere = ["HEAD", from].includes(startPoint) || startPoint.endsWith(`/${from}`);
    return isFromHere ? from : undefined;
  }
  return undefined;
}
