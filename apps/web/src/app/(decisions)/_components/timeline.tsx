import type { FoundEntry } from "@whytrail/search";
import { SearchX, Signpost } from "lucide-react";
import { EntryList } from "@/components/entry/entry-list.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Empty } from "@/components/ui/states.tsx";
import { groupByCommit } from "@/lib/commit-groups.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { byDay, foldRoutine } from "@/lib/timeline.ts";
import { type Filters, isNarrowed, shownKind, withChange } from "./filters.ts";

export function Timeline({ entries, filters }: { entries: FoundEntry[]; filters: Filters }) {
  if (entries.length === 0) {
    return (
      <div className="mt-5">
        <NoResults filters={filters} />
      </div>
    );
  }
  const all = groupByCommit(entries);
  // Whoever asks for chores wants to see them.
  return byDay(filters.type ? all : foldRoutine(all)).map(({ label, key, rows }) => (
    <section
      key={key}
      className="group/day relative pt-4 first-of-type:pt-5 md:grid md:grid-cols-[7.5rem_minmax(0,1fr)]"
    >
      <span className="absolute top-0 bottom-0 left-[6.5rem] w-px bg-line group-first-of-type/day:top-10 max-md:hidden" />
      <h2 className="relative mb-2 h-fit font-medium text-faint text-xs md:sticky md:top-4 md:mt-3 md:pr-7 md:text-right">
        {label}
        <span className="absolute top-1 left-[calc(6.5rem-4px)] size-[9px] rounded-full border-2 border-line-strong bg-surface max-md:hidden" />
      </h2>
      <EntryList rows={rows} day={label} />
    </section>
  ));
}

function NoResults({ filters }: { filters: Filters }) {
  const everything = (label: string, rest: Filters = {}) => (
    <Link href={decisionsHref(withChange(rest, { kind: "all" }))} className={buttonClass()}>
      {label}
    </Link>
  );
  if (isNarrowed(filters)) {
    return (
      <Empty icon={SearchX} title="No entries match" hint="Change or remove a filter.">
        {shownKind(filters) === "all"
          ? everything("Show everything")
          : everything("Look in all commits", filters)}
      </Empty>
    );
  }
  return (
    <Empty
      icon={Signpost}
      title={
        filters.kind === "bugs"
          ? "No bugs yet"
          : shownKind(filters) === "all"
            ? "No commits yet"
            : "No decisions yet"
      }
      hint="Commit as usual, and say why in the message, or beforehand with `whytrail log`."
    >
      {shownKind(filters) !== "all" && everything("Show all commits")}
    </Empty>
  );
}
