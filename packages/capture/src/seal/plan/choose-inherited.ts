import { coversAnyFile, type EntryCandidate, isInCommit } from "./candidates.ts";

/** The facts about a commit that decide which existing entries it inherits. */
export interface Origin {
  /** `replay` is a cherry-pick or a rebase's pick of one commit; `squash` joins several. */
  kind: "new" | "amend" | "squash" | "replay" | "revert";
  /** The ids in its message and in the message that it replaced. */
  named: ReadonlySet<string>;
  /** The files that it changes outside the history, with the old names of those it moved. */
  files: ReadonlySet<string>;
  isRoot: boolean;
  /** Whether an entry was made from the message of the commit that was amended or picked. */
  isSourcesOwn: (candidate: EntryCandidate) => boolean;
  /** On an amend: the ids that came in with it, rather than with the commit it replaced. */
  arrived?: ReadonlySet<string> | undefined;
  /** After a reset: the files in which it differs from the commit that was reset away. */
  differsFromUndone?: ReadonlySet<string> | undefined;
}

export interface Inheritance {
  inherited: EntryCandidate[];
  /** Entries of undone commits that this one has nothing to do with. Any other candidate stays where it is. */
  leftovers: EntryCandidate[];
}

export function chooseInherited(candidates: readonly EntryCandidate[], origin: Origin): Inheritance {
  const inside = candidates.filter(isInCommit);
  const isNamed = (candidate: EntryCandidate): boolean => origin.named.has(candidate.id);
  const touches = (candidate: EntryCandidate): boolean =>
    coversAnyFile(candidate.entry.changes.files, origin.files);
  const outsideIsOwn = (candidate: EntryCandidate): boolean =>
    (origin.kind !== "new" && isNamed(candidate)) ||
    (origin.kind !== "replay" &&
      origin.kind !== "revert" &&
      (touches(candidate) || candidate.entry.changes.files.length === 0));
  const insideIsOwn = ruleForEntriesInCommit(inside, origin, isNamed, touches);
  const verdicts = candidates.map((candidate) => ({
    candidate,
    isOwn: isInCommit(candidate) ? insideIsOwn(candidate) : outsideIsOwn(candidate),
  }));
  const having = (isOwn: boolean): EntryCandidate[] =>
    verdicts.filter((verdict) => verdict.isOwn === isOwn).map((verdict) => verdict.candidate);
  return { inherited: having(true), leftovers: having(false) };
}

type Test = (candidate: EntryCandidate) => boolean;

/**
 * For each entry that is already in the commit. True: inherited. False: left over. Undefined: it stays as it is, like
 * the entries in a code host's squash.
 */
function ruleForEntriesInCommit(
  inside: readonly EntryCandidate[],
  origin: Origin,
  isNamed: Test,
  touches: Test,
): (candidate: EntryCandidate) => boolean | undefined {
  if (origin.kind === "squash") return () => true;
  const isOnlyOne: Test = (candidate) =>
    inside.length === 1 && (isNamed(candidate) || origin.isSourcesOwn(candidate));
  if (origin.kind === "replay") return (candidate) => isOnlyOne(candidate) || undefined;
  // Reverting a revert brings back the first commit's entry, which stays that commit's.
  if (origin.kind === "revert") return (candidate) => isNamed(candidate) || undefined;
  if (origin.kind === "amend") {
    return (candidate) =>
      isNamed(candidate) || origin.arrived?.has(candidate.id) || isOnlyOne(candidate) || undefined;
  }
  // An orphan branch, or a repository started afresh, brings a whole history along.
  if (origin.isRoot && inside.length > 1) return (candidate) => isNamed(candidate) || undefined;
  const isEmpty: Test = (candidate) => candidate.entry.changes.files.length === 0;
  if (origin.files.size === 0) return (candidate) => isNamed(candidate) || isEmpty(candidate) || undefined;
  // Squashed commits can cancel out: a file added and then deleted is not among the commit's files.
  const { differsFromUndone } = origin;
  const cancelledOut: Test = (candidate) =>
    differsFromUndone !== undefined && !coversAnyFile(candidate.entry.changes.files, differsFromUndone);
  return (candidate) =>
    isNamed(candidate) || touches(candidate) || isEmpty(candidate) || cancelledOut(candidate);
}
