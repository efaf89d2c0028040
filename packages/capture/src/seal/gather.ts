import { isAboutMessage } from "@whytrail/entry-builder";
import { readChanges } from "@whytrail/extract";
import { type Commit, commitMessage } from "@whytrail/git";
import {
  ARCHIVES_DIR,
  describing,
  entryOf,
  idOf,
  idsOn,
  isOfWorktree,
  isOurs,
  isWaiting,
  leftoverFolder,
  type Pending,
  readTrailers,
  type SealContext,
  storedEntries,
} from "@whytrail/history";
import { type Candidate, type FoundLine, findCandidates, isInCommit, overlaps } from "./candidates.ts";
import { historyDelta, type Line } from "./delta.ts";
import { findDiscarded } from "./discarded.ts";
import { chooseInherited, type Inheritance, type Origin } from "./inherit.ts";
import type { Situation } from "./situation.ts";

export interface Sources {
  head: Commit;
  situation: Situation;
  files: ReadonlySet<string>;
  added: readonly Line[];
  unstaged: readonly Line[];
  /** The pending records of commits that this one replaces. */
  replaced: readonly Pending[];
}

export interface Gathered extends Inheritance {
  /** The leftovers whose work is gone, and which no later commit may take. */
  discarded: Candidate[];
}

/** Looks wherever an entry of the new commit's own may be, and decides which are. */
export async function gatherInheritance(context: SealContext, sources: Sources): Promise<Gathered> {
  const { head, situation, files } = sources;
  const messages = [head, situation.replaced].map((commit) => (commit ? commitMessage(commit) : ""));
  const pending = ownPendingLines(sources.replaced);
  // A commit whose entry is pending may have no trailer. After a reset, only its files can tell.
  const isCertain = situation.replaced || situation.picked || situation.squashed;
  const named = new Set([...readTrailers(messages.join("\n")).ids, ...(isCertain ? idsOn(pending) : [])]);
  const sinceReplaced =
    situation.replaced && (await historyDelta(context.store, situation.replaced.tree, head.tree));
  // `reset HEAD^ -- .` before an amend takes the entry out of the index with all the rest.
  const unstagedOwn = (sinceReplaced?.removed ?? []).filter(
    ({ entry }) =>
      entry && isOurs(entry) && named.has(idOf(entry)) && !idsOn(sources.added).includes(idOf(entry)),
  );
  const lines: FoundLine[] = [
    ...sources.added.map((line) => ({ ...line, inCommit: true })),
    ...[...sources.unstaged, ...unstagedOwn, ...pending, ...storedLeftovers(context, files)].map((line) => ({
      ...line,
      inCommit: false,
    })),
  ];
  const candidates = await newToParent(context, findCandidates(lines, named), sources);
  if (candidates.length === 0) return { inherited: [], leftovers: [], discarded: [] };
  const origin = await originOf(context, sources, named, candidates, sinceReplaced?.added ?? []);
  const { inherited, leftovers } = chooseInherited(candidates, origin);
  const isByFilesAlone = (candidate: Candidate): boolean =>
    !named.has(candidate.id) &&
    (origin.kind === "new" || !isInCommit(candidate)) &&
    overlaps(candidate.entry.changes.files, files);
  // The seal can do without this, as when git has pruned the undone commit.
  const discarded = await findDiscarded(context, inherited.filter(isByFilesAlone), files).catch(
    (): Candidate[] => [],
  );
  return {
    inherited: inherited.filter((candidate) => !discarded.includes(candidate)),
    leftovers: [...leftovers, ...discarded],
    discarded,
  };
}

/** Unstaged lines that `squash` wrote, or that an undone commit was carrying. Imports are the user's to commit. */
export function isPassenger({ entry, path }: Line): boolean {
  return Boolean(entry && isOurs(entry) && entry.git.commit_sha && !path.startsWith(`${ARCHIVES_DIR}/`));
}

export const isAbout = (text: string, commit: string): boolean => entryOf(text)?.git.commit_sha === commit;

export function ownPendingLines(replaced: readonly Pending[]): Line[] {
  return replaced.flatMap(({ commit, lines }) =>
    lines.flatMap((text) => {
      const pending = isAbout(text, commit) && entryOf(text);
      const entry = pending && describing(pending, undefined);
      return entry ? [{ path: "", text: JSON.stringify(entry), entry }] : [];
    }),
  );
}

function storedLeftovers({ repo, now }: SealContext, files: ReadonlySet<string>): Line[] {
  return leftoverFolder.read(repo).records.flatMap((leftover) => {
    const lines =
      isWaiting(leftover, now) && isOfWorktree(repo, leftover)
        ? leftover.lines.map((text) => ({ path: "", text, entry: entryOf(text) }))
        : [];
    return lines.some(({ entry }) => overlaps(entry?.changes.files ?? [], files)) ? lines : [];
  });
}

async function newToParent(
  context: SealContext,
  candidates: Candidate[],
  sources: Sources,
): Promise<Candidate[]> {
  const [parent] = sources.head.parents;
  const { replaced } = sources.situation;
  // The amended commit's own entry was new to this same parent, which spares a plain amend the search.
  const known = replaced ? readTrailers(commitMessage(replaced)).ids : [];
  const isKnown = (candidate: Candidate): boolean => known.includes(candidate.id) && isInCommit(candidate);
  const doubtful = candidates.filter((candidate) => !isKnown(candidate)).map((candidate) => candidate.id);
  const taken = new Set((parent ? await storedEntries(context.repo.root, parent, doubtful) : []).map(idOf));
  return candidates.filter((candidate) => !taken.has(candidate.id));
}

async function originOf(
  context: SealContext,
  { head, situation, files }: Sources,
  named: ReadonlySet<string>,
  candidates: readonly Candidate[],
  arrived: readonly Line[],
): Promise<Origin> {
  const { repo, store } = context;
  const { replaced, undone } = situation;
  const source = replaced ?? situation.picked;
  const isSourcesOwn = ({ entry }: Candidate): boolean =>
    source !== undefined &&
    (entry.awaits_message === true || isAboutMessage(context, entry, commitMessage(source)));
  const origin = { named, files, isSourcesOwn, isRoot: head.parents.length === 0 };
  if (situation.squashed) return { ...origin, kind: "squash" };
  if (situation.picked) return { ...origin, kind: "replay" };
  if (replaced) return { ...origin, kind: "amend", arrived: new Set(idsOn(arrived)) };
  if (situation.reverted.length > 0 && !undone) return { ...origin, kind: "revert" };
  const isInDoubt = (candidate: Candidate): boolean =>
    isInCommit(candidate) && !overlaps(candidate.entry.changes.files, files);
  if (!undone || candidates.length < 2 || !candidates.some(isInDoubt)) return { ...origin, kind: "new" };
  const since = await readChanges(repo, store.reader, undone.oid, head.oid);
  return { ...origin, kind: "new", differsFromUndone: changedPaths(since.files) };
}

export function changedPaths(files: readonly { path: string; oldPath?: string }[]): Set<string> {
  return new Set(files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : [path])));
}
