import { counted } from "@whytrail/system/wording";
import { GitMerge } from "lucide-react";
import type { CommitGroup } from "@/lib/commit-groups.ts";
import { dayLabel } from "@/lib/format.ts";
import type { Highlighter } from "../ui/text.tsx";
import { CommitFacts } from "./commit-facts.tsx";
import { EntryCard } from "./entry-card.tsx";

interface Props {
  groups: CommitGroup[];
  mark?: Highlighter | undefined;
  /** The day that a heading already gives. */
  day?: string;
}

export function EntryList({ groups, mark, day }: Props) {
  const cards = (group: CommitGroup) =>
    group.map((entry) => (
      <EntryCard
        key={entry.context_id}
        entry={entry}
        mark={mark}
        dated={dayLabel(entry.created_at) !== day}
        grouped={group.length > 1}
      />
    ));
  return (
    <ul className="divide-y rounded-lg border bg-raised shadow-xs">
      {groups.flatMap((group) => {
        if (group.length === 1) return cards(group);
        const label = `${counted(group.length, "entry", "entries")} from one commit`;
        return (
          <li key={group[0].context_id} className="overflow-clip first:rounded-t-[7px] last:rounded-b-[7px]">
            <p className="flex items-center gap-x-3 border-b bg-muted/60 px-3.5 py-1.5 text-faint text-xs">
              <span className="mr-auto flex items-center gap-2.5 font-medium text-soft">
                <GitMerge className="size-4 text-faint" /> {label}
              </span>
              <CommitFacts entry={group[0]} />
            </p>
            <ul aria-label={label} className="ml-[21px] divide-y border-l">
              {cards(group)}
            </ul>
          </li>
        );
      })}
    </ul>
  );
}
