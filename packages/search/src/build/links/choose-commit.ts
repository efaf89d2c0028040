import type { MentionKind } from "../../db/schema.ts";

export interface CommitCandidate {
  sha: string;
  seq: number;
}

export interface LinkEvidence<Commit extends CommitCandidate> {
  mentions: (Commit & { kind: MentionKind })[];
  /** The commit that the entry's `commit_sha` names, if HEAD reaches it. */
  stated: Commit | undefined;
  /**
   * Whether `stated` outranks the messages. whytrail writes `commit_sha` only on purpose; in another tool's entry
   * it is often the parent commit.
   */
  trusted: boolean;
}

/** Whether the diffs of history files could still change the answer. */
export function needsDiffs({ mentions, stated, trusted }: LinkEvidence<CommitCandidate>): boolean {
  if (stated && (trusted || mentions.length === 0)) return false;
  const isAdded = mentions.some(({ kind }) => kind === "added");
  return !isAdded && mentions.filter(({ kind }) => kind === "trailer").length !== 1;
}

/**
 * The commit that an entry describes. A copied message, a cherry-pick or a revert may name it too, but later. The
 * last resort is the commit that added the entry's line, which still finds it after a hosted squash that kept only
 * the title.
 */
export function chooseCommit<Commit extends CommitCandidate>(
  evidence: LinkEvidence<Commit>,
): Commit | undefined {
  const { stated, trusted } = evidence;
  if (stated && trusted) return stated;
  const oldestFirst = evidence.mentions.toSorted((a, b) => a.seq - b.seq);
  const adder = oldestFirst.find(({ kind }) => kind === "added");
  const named = oldestFirst.filter(({ kind }) => kind !== "added");
  return (
    named.find(({ sha, kind }) => kind === "trailer" && sha === adder?.sha) ??
    named.find(({ kind }) => kind === "trailer") ??
    // An id in the prose of a later commit only refers to the entry.
    named.find(({ sha }) => sha === adder?.sha) ??
    named.find(({ seq }) => !adder || seq < adder.seq) ??
    stated ??
    adder
  );
}
