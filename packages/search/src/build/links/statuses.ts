import type { LinkKind } from "../../db/schema.ts";
import type { EntryStatus } from "../../types.ts";

export interface EntryLink {
  entry: number;
  kind: LinkKind;
  target: number;
}

/** A commit that reverts others, with the entries on both sides. */
export interface Reversal {
  sha: string;
  entries: number[];
  targets: { sha: string; entries: number[] }[];
}

export interface ResolvedStatuses {
  /** The links that are in force. */
  links: EntryLink[];
  /** The status of each entry that is not active. */
  statuses: Map<number, EntryStatus>;
  /** The outermost squash of each squashed entry. */
  under: Map<number, number>;
}

/**
 * Works out which entries still stand. A revert that was itself reverted has no effect, and neither has a reverted
 * entry's `supersedes`. Both lists are given newest first, so that each is judged after whatever could undo it.
 */
export function resolveStatuses(claimed: EntryLink[], reversals: Reversal[]): ResolvedStatuses {
  const statuses = new Map<number, EntryStatus>();
  const links = new Map<string, EntryLink>();
  const keep = (link: EntryLink): void => void links.set(`${link.entry} ${link.kind} ${link.target}`, link);
  const ofKind = (kind: LinkKind): EntryLink[] =>
    claimed.filter((link) => link.kind === kind && link.entry !== link.target);

  const undone = new Set<string>();
  for (const { sha, entries, targets } of reversals) {
    if (undone.has(sha)) continue;
    for (const target of targets) {
      undone.add(target.sha);
      for (const id of target.entries) {
        statuses.set(id, "reverted");
        for (const entry of entries) keep({ entry, kind: "reverts", target: id });
      }
    }
  }
  const parents = new Map<number, number>();
  const outermost = (id: number): number => {
    let top = id;
    for (let parent = parents.get(top); parent !== undefined; parent = parents.get(top)) top = parent;
    return top;
  };
  for (const link of ofKind("squashes")) {
    if (parents.has(link.target) || outermost(link.entry) === link.target) continue;
    parents.set(link.target, link.entry);
    keep(link);
  }
  const isReverted = (id: number): boolean =>
    (statuses.get(id) ?? statuses.get(outermost(id))) === "reverted";
  for (const link of [...ofKind("reverts"), ...ofKind("supersedes")]) {
    // A squash repeats what its parts supersede or revert, even when that is another of its parts.
    const isInternal = outermost(link.target) === link.entry;
    const isCircular =
      links.has(`${link.target} ${link.kind} ${link.entry}`) || outermost(link.entry) === link.target;
    if (isReverted(link.entry) || isCircular) continue;
    if (!isInternal) keep(link);
    if (!isReverted(link.target))
      statuses.set(link.target, link.kind === "reverts" ? "reverted" : "superseded");
  }
  const under = new Map(Array.from(parents.keys(), (id) => [id, outermost(id)]));
  for (const [id, top] of under) {
    const inherited = statuses.get(top);
    if (inherited && !statuses.has(id)) statuses.set(id, inherited);
  }
  return { links: [...links.values()], statuses, under };
}
