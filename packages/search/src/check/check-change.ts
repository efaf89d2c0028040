import { listNotes } from "@whytrail/capture";
import {
  type Change,
  type Conflict,
  findConflicts,
  type Guard,
  GuardFile,
  guardKeys,
  type IndexedState,
  isGuardedFile,
  type KeysByReach,
  keysByReach,
  namesGuard,
  presentable,
} from "@whytrail/check";
import { ObjectReader, type Repo } from "@whytrail/git";
import { conflictFingerprint, projectRedactor, readVerdicts } from "@whytrail/history";
import { errorCode } from "@whytrail/system";
import type { Db } from "../db/open.ts";
import type { IndexState } from "../db/state.ts";
import { listUnreadable } from "../query/overview.ts";
import type { IndexOptions } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { readBranch } from "./branch.ts";
import { readGuards } from "./read-guards.ts";
import type { CheckResult, CheckTarget, ReadChange } from "./types.ts";
import { readUncommitted } from "./uncommitted.ts";

export type { CheckResult, CheckTarget } from "./types.ts";

/** The lines of a change that go against a decision in force. To say that there are none, use `examineChange`. */
export async function checkChange(
  repo: Repo,
  target: CheckTarget = {},
  options: IndexOptions = {},
): Promise<Conflict[]> {
  return (await examineChange(repo, target, options)).conflicts;
}

/** As `checkChange`, with what could not be read. */
export async function examineChange(
  repo: Repo,
  target: CheckTarget = {},
  options: IndexOptions = {},
): Promise<CheckResult> {
  const objects = new ObjectReader(repo.root);
  try {
    const { change, unreadFiles, ownCommits } = await readChange(repo, objects, target);
    const keys = keysByReach(change);
    const lacksGuards = (db: Db, state: IndexState): boolean => !isGuardFileCurrent(repo, db, state);
    const { candidates, ...gaps } = await withIndex(repo.root, { ...options, lacksGuards }, (db, state) => ({
      candidates: findGuards(repo, db, state, keys),
      unreadCommits: state.unread,
      unreadable: listUnreadable(db),
    }));
    const own = new Set(ownCommits);
    const guards = candidates.filter(({ commit }) => !commit || !own.has(commit));
    const found = await findConflicts(change, guards);
    return {
      conflicts: found.length > 0 ? await standing(repo, change, found, guards) : [],
      checkedFiles: change.files.filter((file) => isGuardedFile(file) && !file.partial).length,
      unreadFiles: unreadFiles.length > 0 ? projectRedactor(repo).value(unreadFiles) : [],
      ...gaps,
    };
  } finally {
    objects.close();
  }
}

async function readChange(repo: Repo, objects: ObjectReader, target: CheckTarget): Promise<ReadChange> {
  const { change, base, staged = false, ownCommits = [] } = target;
  if (change) return { change, unreadFiles: [], ownCommits };
  if (base === undefined) return readUncommitted(repo, objects, staged);
  return readBranch(repo, objects, base === true ? undefined : base);
}

function isGuardFileCurrent(repo: Repo, db: Db, state: IndexState): boolean {
  const written = new GuardFile<IndexedState>(repo, "indexed").readState();
  return written?.generation === state.guards && !db.$client.prepare("select 1 from unguarded").get();
}

/** The guard file names the entries, and the index says what of them is in force. Without the file, all are read. */
function findGuards(repo: Repo, db: Db, state: IndexState, keys: KeysByReach): Guard[] {
  const all = new Set([...keys.anywhere, ...keys.words]);
  if (all.size === 0) return [];
  const file = new GuardFile<IndexedState>(repo, "indexed");
  try {
    if (isGuardFileCurrent(repo, db, state)) {
      return readGuards(
        db,
        state,
        file.findWithinReach(keys).map(({ context_id }) => context_id),
      );
    }
  } catch (error) {
    // Another process is writing it anew.
    if (errorCode(error) !== "ENOENT") throw error;
  }
  return readGuards(db, state).filter((guard) => guardKeys(guard).some((key) => all.has(key)));
}

/** Without those that a waiting note supersedes, or that were dismissed. */
async function standing(repo: Repo, change: Change, found: Conflict[], guards: Guard[]): Promise<Conflict[]> {
  const named = (await listNotes(repo)).flatMap(({ findings }) => findings.supersedes);
  const kept = guards.filter((guard) => !named.some((reference) => namesGuard(reference, guard)));
  const places = new Map(kept.map(({ id }, at) => [id, at]));
  const place = ({ decision_id }: Conflict): number => places.get(decision_id) ?? -1;
  const conflicts = found.filter((one) => place(one) >= 0).sort((a, b) => place(a) - place(b));
  const verdicts = readVerdicts(repo);
  let open = presentable(conflicts, projectRedactor(repo), verdicts);
  // The same line, when the file that it was dismissed in is no more, has moved.
  for (const { path, covers } of verdicts.inForce) {
    if (!path) continue;
    const others = open.filter((one) => !covers.includes(conflictFingerprint({ ...one, path })));
    if (others.length < open.length && (await change.read(path, "after")) === undefined) open = others;
  }
  return open;
}
