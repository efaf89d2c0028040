import type { Conflict } from "@whytrail/check";
import { hasCause, hasReason } from "@whytrail/history";
import type { CodeEntry } from "@whytrail/search";
import { briefEntry, conflictBlock, conflictKey } from "@whytrail/search/answer";

const REASON_TOKENS = 300;

/** One thing that an edit hook can tell. It is told once for its `key`. */
export interface News {
  key: string;
  block: string;
  isConflict: boolean;
}

export function conflictNews(conflict: Conflict): News {
  return { key: conflictKey(conflict), block: conflictBlock(conflict), isConflict: true };
}

/** Each reason of an entry that still holds, apart from those that a conflict already gives. */
export function reasonNews(entry: CodeEntry, conflicts: readonly Conflict[]): News[] {
  const one = (key: unknown[], part: Partial<CodeEntry>): News => ({
    key: JSON.stringify(key),
    block: briefEntry({ ...entry, decisions: [], bugs: [], ...part }, REASON_TOKENS),
    isConflict: false,
  });
  if (entry.status !== "active") return [];
  const decisions = entry.decisions
    .filter((decision) => decision.status === "active" && hasReason(decision))
    .filter(({ id }) => !conflicts.some(({ decision_id }) => decision_id === id));
  return [
    ...decisions.map((decision) => one([decision.id, decision.needs_review?.why], { decisions: [decision] })),
    ...entry.bugs.filter(hasCause).map((bug) => one([entry.context_id, bug.root_cause], { bugs: [bug] })),
  ];
}
