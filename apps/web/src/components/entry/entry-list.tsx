import { counted } from "@whytrail/system/wording";
import { ChevronRight, GitMerge } from "lucide-react";
import type { CommitGroup } from "@/lib/commit-groups.ts";
import { dayLabel } from "@/lib/format.ts";
import { entrySummary } from "@/lib/headline.ts";
import { firstEntry, type TimelineRow } from "@/lib/timeline.ts";
import type { Highlighter } from "../ui/text.tsx";
import { CommitFacts } from "./commit-facts.tsx";
import { EntryCard } from "./entry-card.tsx";

interface Shown {
  mark?: Highlighter | undefined;
  /** The day that a heading already gives. */
  day?: string | undefined;
}

const NESTED = "overflow-clip first:rounded-t-[7px] last:rounded-b-[7px]";

export function EntryList({ rows, ...shown }: Shown & { rows: TimelineRow[] }) {
  return (
    <ul className="divide-y rounded-lg border bg-raised shadow-xs">
      {rows.map((row) =>
        "folded" in row ? (
          <FoldedRun key={firstEntry(row).context_id} groups={row.folded} day={shown.day} />
        ) : (
          <Commit key={row[0].context_id} group={row} {...shown} />
        ),
      )}
    </ul>
  );
}

function Commit({ group, mark, day }: Shown & { group: CommitGroup }) {
  const cards = group.map((entry) => (
    <EntryCard
      key={entry.context_id}
      entry={entry}
      mark={mark}
      dated={dayLabel(entry.created_at) !== day}
      grouped={group.length > 1}
    />
  ));
  if (group.length === 1) return cards;
  const label = `${counted(group.length, "entry", "entries")} from one commit`;
  return (
    <li className={NESTED}>
      <p className="flex items-center gap-x-3 border-b bg-muted/60 px-3.5 py-1.5 text-faint text-xs">
        <span className="mr-auto flex items-center gap-2.5 font-medium text-soft">
          <GitMerge className="size-4 text-faint" /> {label}
        </span>
        <CommitFacts entry={group[0]} />
      </p>
      <ul aria-label={label} className="ml-[21px] divide-y border-l">
        {cards}
      </ul>
    </li>
  );
}

function FoldedRun({ groups, day }: Shown & { groups: CommitGroup[] }) {
  const oldest = dayLabel(groups.at(-1)?.[0].created_at);
  const label = `${groups.length} bumps and chores`;
  return (
    <li className={NESTED}>
      <details className="group/run">
        <summary
          data-row
          className="flex list-none items-center gap-2.5 bg-sunken px-3.5 py-2 text-faint -outline-offset-2 hover:bg-muted [&::-webkit-details-marker]:hidden"
        >
          <ChevronRight className="size-4 group-open/run:rotate-90" />
          <span className="shrink-0 text-soft">{label}</span>
          <span aria-hidden className="min-w-0 flex-1 truncate text-xs group-open/run:hidden max-sm:hidden">
            {groups.map(([entry]) => entrySummary(entry)).join(" · ")}
          </span>
          {oldest !== day && <span className="ml-auto shrink-0 text-xs">since {oldest}</span>}
        </summary>
        <ul aria-label={label} className="divide-y border-t">
          {groups.map((group) => (
            <Commit key={group[0].context_id} group={group} day={day} />
          ))}
        </ul>
      </details>
    </li>
  );
}
