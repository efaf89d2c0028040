import { counted } from "@whytrail/system/wording";
import { GitMerge } from "lucide-react";
import { dayLabel } from "@/lib/format.ts";
import type { Landing } from "@/lib/landings.ts";
import type { Highlighter } from "../ui/text.tsx";
import { CommitFacts } from "./commit-facts.tsx";
import { EntryCard } from "./entry-card.tsx";

interface Props {
  landings: Landing[];
  mark?: Highlighter | undefined;
  /** The day that a heading already gives. */
  day?: string;
}

export function EntryList({ landings, mark, day }: Props) {
  const cards = (landing: Landing) =>
    landing.map((entry) => (
      <EntryCard
        key={entry.context_id}
        entry={entry}
        mark={mark}
        dated={dayLabel(entry.created_at) !== day}
        grouped={landing.length > 1}
      />
    ));
  return (
    <ul className="divide-y rounded-lg border bg-raised shadow-xs">
      {landings.flatMap((landing) => {
        if (landing.length === 1) return cards(landing);
        const label = `${counted(landing.length, "entry", "entries")} from one commit`;
        return (
          <li
            key={landing[0].context_id}
            className="overflow-clip first:rounded-t-[7px] last:rounded-b-[7px]"
          >
            <p className="flex items-center gap-x-3 border-b bg-muted/60 px-3.5 py-1.5 text-faint text-xs">
              <span className="mr-auto flex items-center gap-2.5 font-medium text-soft">
                <GitMerge className="size-4 text-faint" /> {label}
              </span>
              <CommitFacts entry={landing[0]} />
            </p>
            <ul aria-label={label} className="ml-[21px] divide-y border-l">
              {cards(landing)}
            </ul>
          </li>
        );
      })}
    </ul>
  );
}
