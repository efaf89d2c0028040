import { type EntryPage, type FoundEntry, highlight, type Overview } from "@whytrail/search";
import { GitCommitHorizontal, SearchX } from "lucide-react";
import { EntryCard } from "@/components/entry/entry-card.tsx";
import { buttonClass } from "@/components/ui/button.tsx";
import { Link } from "@/components/ui/link.tsx";
import { Empty, Problem } from "@/components/ui/states.tsx";
import type { Highlighter } from "@/components/ui/text.tsx";
import type { Attempt } from "@/lib/attempt.ts";
import { count, dayLabel } from "@/lib/format.ts";
import type { Filters } from "./filters.ts";

export function Results({ found, filters }: { found: Attempt<EntryPage>; filters: Filters }) {
  const { q } = filters;
  if (!found.value?.total) {
    return (
      <div className="mt-5">
        {found.value ? (
          <Nothing filtered={Object.keys(filters).length > 0} />
        ) : (
          <Problem title="This search cannot be run" message={found.problem} />
        )}
      </div>
    );
  }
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
        <Cards entries={found.value.entries} mark={(text) => highlight(text, words)} />
      </section>
    );
  }
  return byDay(found.value.entries).map(({ label, entries }) => (
    <section
      key={entries[0]?.context_id}
      className="group/day relative pt-4 first-of-type:pt-5 md:grid md:grid-cols-[7.5rem_minmax(0,1fr)]"
    >
      <span className="absolute top-0 bottom-0 left-[6.5rem] w-px bg-line group-first-of-type/day:top-10 max-md:hidden" />
      <h2 className="relative mb-2 h-fit font-medium text-faint text-xs md:sticky md:top-4 md:mt-3 md:pr-7 md:text-right">
        {label}
        <span className="absolute top-1 left-[calc(6.5rem-4px)] size-[9px] rounded-full border-2 border-line-strong bg-surface max-md:hidden" />
      </h2>
      <Cards entries={entries} />
    </section>
  ));
}

function Cards({ entries, mark }: { entries: FoundEntry[]; mark?: Highlighter }) {
  return (
    <ul className="divide-y rounded-lg border bg-raised shadow-xs">
      {entries.map((entry) => (
        <EntryCard key={entry.context_id} entry={entry} mark={mark} dated={mark !== undefined} />
      ))}
    </ul>
  );
}

function byDay(entries: FoundEntry[]) {
  const groups: { label: string; entries: FoundEntry[] }[] = [];
  for (const entry of entries) {
    const label = dayLabel(entry.created_at);
    if (groups.at(-1)?.label !== label) groups.push({ label, entries: [] });
    groups.at(-1)?.entries.push(entry);
  }
  return groups;
}

function Nothing({ filtered }: { filtered: boolean }) {
  if (!filtered) {
    return (
      <Empty
        icon={GitCommitHorizontal}
        title="No entries yet"
        hint="Commit as usual and it appears here. Say why in the message, or beforehand with `whytrail log`. `whytrail import git` adds your earlier commits."
      />
    );
  }
  return (
    <Empty icon={SearchX} title="No entries match" hint="Try fewer or other words, or remove a filter.">
      <Link href="/" className={buttonClass()}>
        Show everything
      </Link>
    </Empty>
  );
}

const UNREADABLE_SHOWN = 20;

export function Unreadable({ lines }: { lines: Overview["unreadable"] }) {
  if (lines.length === 0) return null;
  return (
    <details className="mb-5 rounded-lg border border-warn/30 bg-warn-wash px-4 py-2.5">
      <summary className="font-medium">{count(lines.length, "line")} of history could not be read</summary>
      <ul className="mt-2 space-y-1 text-soft text-xs">
        {lines.slice(0, UNREADABLE_SHOWN).map(({ file, line, reason }) => (
          <li key={`${file}:${line}:${reason}`}>
            <code>{`${file}:${line}`}</code> {reason}
          </li>
        ))}
        {lines.length > UNREADABLE_SHOWN && <li>and {lines.length - UNREADABLE_SHOWN} more</li>}
      </ul>
    </details>
  );
}
