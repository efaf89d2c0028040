import {
  GuardFile,
  guardDiffSettings,
  hidingRules,
  type IndexedState,
  keptGuards,
  linesOfEntry,
} from "@whytrail/check";
import {
  type Commit,
  commitMessage,
  type FileChange,
  findSubtree,
  readDiffs,
  shallowBoundary,
} from "@whytrail/git";
import {
  type ContextEntry,
  forgottenIds,
  HISTORY_DIR,
  hasReason,
  isAdrEntry,
  keepRefs,
  listPending,
  lowerCaseId,
  readTrailers,
  redactEntry,
  type WriteContext,
} from "@whytrail/history";
import { findCommit } from "../git/commits.ts";
import type { CheckedCommit } from "./types.ts";
import { commitsSince, decidingEntries, entriesOfMessages, linesSince, MAX_DIFFS } from "./unseen-entries.ts";

/** What the hook's own guard file covers, together with the indexer's. */
interface RecentState {
  rules: string;
  /** The parent of the last commit that was checked. */
  commit: string | undefined;
  /** Ids of history folders whose entries are all known. */
  histories: (string | undefined)[];
  /** The names of the pending records that were read. */
  pending: string[];
}

/**
 * Adds the decisions that no guard file has yet, and this commit's own, to the hook's file. Returns the files to look
 * in. One commit after another reads nothing from git for this. `files` is the commit's diff.
 */
export async function catchUp(
  context: WriteContext,
  checked: CheckedCommit,
  files: FileChange[],
): Promise<GuardFile<object>[]> {
  const { repo, store } = context;
  const { commit, own, sealedTree } = checked;
  const rules = hidingRules(repo, context.redactOptions);
  const [indexed, recent] = [
    new GuardFile<IndexedState>(repo, "indexed"),
    new GuardFile<RecentState>(repo, "recent"),
  ];
  const [base, known] = [stateUnder(rules, indexed), stateUnder(rules, recent)];
  const since = known ? known.commit : base?.tip || undefined;
  const parent = await findCommit(store, commit.parents[0]);
  const historyOf = (tree: string | undefined): Promise<string | undefined> =>
    findSubtree(store, tree, HISTORY_DIR);
  const history = await historyOf(parent?.tree);

  const pending = listPending(repo);
  const unread = pending.filter(({ name }) => !known?.pending.includes(name)).flatMap(({ lines }) => lines);
  const isKnown = !parent || parent.oid === since || known?.histories.includes(history);
  const arrived = isKnown
    ? []
    : await linesSince(context, (await findCommit(store, since))?.tree, parent.tree);
  const commits = parent ? await commitsSince(context, parent, since) : [];
  const ownId = own && lowerCaseId(own);
  const stored = decidingEntries([...unread.reverse(), ...arrived]).filter(
    (entry) => lowerCaseId(entry) !== ownId,
  );
  const unstored = await entriesOfMessages(context, commits);

  if (!known) recent.clear();
  if (stored.length + unstored.length > 0) await addEarlier(context, recent, { stored, unstored, commits });
  if (own?.decisions.some(hasReason)) {
    const entry = redactEntry(own, context.redactor);
    recent.add(keptGuards(entry, { lines: linesOfEntry(entry, files), commit: undefined, isStored: true }));
  }
  const addsOnlyKnown = sealedTree !== undefined && (await historyOf(commit.tree)) === history;
  recent.writeState({
    rules,
    commit: parent?.oid,
    histories: [history, ...(addsOnlyKnown ? [await historyOf(sealedTree)] : [])],
    pending: pending.map(({ name }) => name),
  });
  return base ? [indexed, recent] : [recent];
}

/** A file from before something was forgotten or denied may hold that text, so it is removed. */
function stateUnder<State extends { rules: string }>(
  rules: string,
  file: GuardFile<State>,
): State | undefined {
  const state = file.readState();
  if (!state || state.rules === rules) return state;
  file.remove();
  return undefined;
}

async function addEarlier(
  { repo, store, redactor }: WriteContext,
  file: GuardFile<object>,
  { stored, unstored, commits }: { stored: ContextEntry[]; unstored: ContextEntry[]; commits: Commit[] },
): Promise<void> {
  const forgotten = forgottenIds(repo);
  const byId = new Map(
    commits.flatMap((one) => readTrailers(commitMessage(one)).ids.map((id) => [id, one.oid])),
  );
  const found = [...unstored, ...stored]
    // Only the index knows whether a decision record is in force.
    .filter((entry) => !forgotten.has(lowerCaseId(entry)) && !isAdrEntry(entry))
    .map((entry) => ({ entry, oid: entry.git.commit_sha ?? byId.get(lowerCaseId(entry)) }));
  const oids = [...new Set(found.flatMap(({ oid }) => (oid && /^[0-9a-f]{40,64}$/.test(oid) ? oid : [])))];
  const edge = shallowBoundary(repo);
  const pairs = (await Promise.all(oids.slice(0, MAX_DIFFS).map((oid) => findCommit(store, oid)))).flatMap(
    (one) =>
      one && one.parents.length < 2 && !edge.has(one.oid) ? { oid: one.oid, parent: one.parents[0] } : [],
  );
  const diffs = new Map<string | undefined, FileChange[]>();
  for await (const [{ oid }, { files }] of readDiffs(repo.root, pairs, guardDiffSettings))
    diffs.set(oid, files);
  file.add(
    found.reverse().flatMap(({ entry: read, oid }) => {
      const [files, isStored] = [diffs.get(oid) ?? [], !unstored.includes(read)];
      const changes = isStored ? read.changes : { files: files.map(({ path }) => path) };
      const entry = keepRefs(redactEntry({ ...read, changes }, redactor), read);
      return keptGuards(entry, { lines: linesOfEntry(entry, files), commit: oid, isStored });
    }),
  );
}
