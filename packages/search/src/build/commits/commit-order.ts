export interface GraphCommit {
  sha: string;
  parents: string[];
  pr: number | null;
}

/**
 * `commits` as git listed them, but with none before its child. `git log --date-order` does the same, but prints
 * nothing until it has walked the whole history.
 */
export function childrenFirst<Commit extends GraphCommit>(commits: readonly Commit[]): Commit[] {
  const childrenLeft = new Map<string, number>();
  for (const { parents } of commits)
    for (const sha of parents) childrenLeft.set(sha, (childrenLeft.get(sha) ?? 0) + 1);
  const heldBack = new Map<string, Commit>();
  const ordered: Commit[] = [];
  for (const commit of commits) {
    if (childrenLeft.get(commit.sha)) {
      heldBack.set(commit.sha, commit);
      continue;
    }
    for (let at = ordered.push(commit) - 1; at < ordered.length; at++) {
      for (const sha of ordered[at]?.parents ?? []) {
        const left = (childrenLeft.get(sha) ?? 0) - 1;
        childrenLeft.set(sha, left);
        const parent = left === 0 && heldBack.get(sha);
        if (parent) ordered.push(parent);
      }
    }
  }
  return ordered;
}
