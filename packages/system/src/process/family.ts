import { hasMarker } from "./env.ts";
import type { ProcessRow } from "./table.ts";
import type { ProcessHandle } from "./types.ts";

export interface Family {
  members: ProcessRow[];
  /** Some process could not be judged yet. */
  isUnsure: boolean;
}

/**
 * The root, the processes that were `noted` as its own before, those with its marker, and all their descendants.
 * Its process group counts only when `ownsGroup` or a member vouches for it: an old id may be a stranger's by now.
 */
export function familyOf(
  root: ProcessHandle,
  rows: readonly ProcessRow[],
  noted: readonly ProcessHandle[],
  ownsGroup: boolean,
): Family {
  const known = new Set([root, ...noted].map(({ pid, started }) => `${pid} ${started}`));
  let isUnsure = false;
  const isMarked = (row: ProcessRow): boolean => {
    if (!root.marker) return false;
    const environment = row.environment();
    isUnsure ||= environment === undefined;
    return hasMarker(environment ?? "", root.marker);
  };
  const members = new Set(rows.filter((row) => known.has(`${row.pid} ${row.started}`) || isMarked(row)));
  const group = rows.filter((row) => row.group === root.pid);
  if (ownsGroup || group.some((row) => members.has(row))) for (const row of group) members.add(row);
  // A set's loop also visits what is added on the way.
  for (const member of members) for (const row of rows) if (row.parent === member.pid) members.add(row);
  return { members: [...members], isUnsure };
}
