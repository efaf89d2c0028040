import { isRoutine } from "@whytrail/search";
import type { CommitGroup } from "./commit-groups.ts";
import { dayLabel } from "./format.ts";

/** One commit's entries, or a run of bumps and chores that takes one line until it is opened. */
export type TimelineRow = CommitGroup | { folded: [CommitGroup, ...CommitGroup[]] };

export function foldRoutine(groups: CommitGroup[]): TimelineRow[] {
  const rows: TimelineRow[] = [];
  for (const group of groups) {
    const last = rows.at(-1);
    if (!last || !group.every(isRoutine)) rows.push(group);
    else if ("folded" in last) last.folded.push(group);
    else if (last.every(isRoutine)) rows[rows.length - 1] = { folded: [last, group] };
    else rows.push(group);
  }
  return rows;
}

export const firstEntry = (row: TimelineRow) => ("folded" in row ? row.folded[0] : row)[0];

/** A run that spans days stands under its newest. */
export function byDay(all: TimelineRow[]) {
  const days: { label: string; key: string; rows: TimelineRow[] }[] = [];
  for (const row of all) {
    const { created_at, context_id: key } = firstEntry(row);
    const label = dayLabel(created_at);
    if (days.at(-1)?.label !== label) days.push({ label, key, rows: [] });
    days.at(-1)?.rows.push(row);
  }
  return days;
}
