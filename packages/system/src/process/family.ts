import { hasMarker } from "./env.ts";

import type { ProcessHandle, ProcessRow } from "./types.ts";

export interface Family {
  members: ProcessRow[];
  /** The environment of some process could not be read yet, so it is worth looking again. */
  isUnsure: boolean;
}

/**
 * The root, the processes `noted` as its own before, those with its marker, and all their descendants. Its process
 * group counts only when `ownsGroup` or a known member is in it, since an old group id may have been reused.
 *
 * An orphan that left the group and cleared its environment escapes, as does another user's process. On macOS, after a
 * normal exit, so does any daemon that left the group.
 */
export function findFamily(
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
