/** A commit and its parents, by SHA or by a number from `numberer`. */
export interface GraphCommit<Id = number> {
  id: Id;
  parents: Id[];
  pr: number | null;
}

/** Gives each SHA a small number, which is many times faster to look up. */
export function numberer(): (sha: string) => number {
  const numbers = new Map<string, number>();
  return (sha) => numbers.get(sha) ?? numbers.set(sha, numbers.size).size - 1;
}

/**
 * `commits` as git listed them, but with none before its child. `git log --date-order` does the same, but prints
 * nothing until it has walked the whole history.
 */
export function childrenFirst<Commit extends GraphCommit>(commits: readonly Commit[]): Commit[] {
  const childrenLeft = new Uint32Array(commits.reduce((ids, { parents }) => ids + 1 + parents.length, 0));
  for (const { parents } of commits) for (const id of parents) childrenLeft[id] = (childrenLeft[id] ?? 0) + 1;
  const heldBack = new Map<number, Commit>();
  const ordered: Commit[] = [];
  for (const commit of commits) {
    if (childrenLeft[commit.id]) {
      heldBack.set(commit.id, commit);
      continue;
    }
    for (let at = ordered.push(commit) - 1; at < ordered.length; at++) {
      for (const id of ordered[at]?.parents ?? []) {
        const left = (childrenLeft[id] ?? 0) - 1;
        childrenLeft[id] = left;
        const parent = left === 0 && heldBack.get(id);
        if (parent) ordered.push(parent);
      }
    }
  }
  return ordered;
}
