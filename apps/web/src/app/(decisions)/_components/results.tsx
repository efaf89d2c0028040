import { type EntryPage, highlight } from "@whytrail/search";
import type { Result } from "@whytrail/system";
import { SearchX, Signpost } from "lucide-react";
import { EntryList } from "@/components/entry/entry-list.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Empty, ProblemAlert } from "@/components/ui/states.tsx";
import { groupByCommit } from "@/lib/commit-groups.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { byDay, foldRoutine } from "@/lib/timeline.ts";
import { type Filters, isNarrowed, shownKind, withChange } from "./filters.ts";

export function Results({ found, filters }: { found: Result<EntryPage>; filters: Filters }) {
  const { q } = filters;
  if (!found.value?.total) {
    return (
      <div className="mt-5">
        {found.value ? (
          <NoResults filters={filters} />
        ) : (
          <ProblemAlert title="This search cannot be run" message={found.reason} />
        )}
      </div>
    );
  }
  const all = groupByCommit(found.value.entries);
  if (q) {
    const { corrections = [] } = found.value;
    const words = [...corrections.map(({ meant }) => meant), q].join(" ");
    return (
      <section className="mt-5">
        <h2 className="sr-only">Best matches</h2>
        {corrections.map(({ typed, meant }) => (
          <p key={typed} className="mb-2 text-faint">
            No entry has “{typed}”, so “{meant}” was searched for.
          </p>
        ))}
        <EntryList rows={all} mark={(text) => highlight(text, words)} />
      </section>
    );
  }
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
      <Empty icon={SearchX} title="No entries match" hint="Try fewer or other words, or remove a filter.">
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
