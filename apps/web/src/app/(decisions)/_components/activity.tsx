import type { ActivityDay } from "@whytrail/search";
import { counted } from "@whytrail/system/wording";
import { type Bucket, toBuckets } from "@/lib/buckets.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { Bars } from "./bars.tsx";
import { type Filters, withChange } from "./filters.ts";

const DATE = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });

export function ActivityChart({ days, filters }: { days: ActivityDay[]; filters: Filters }) {
  const { unit, buckets, lastDay } = toBuckets(days);
  const [first] = buckets;
  if (!first || !lastDay) return null;
  const columns = buckets.map((bucket) => {
    const { since, until, ...counts } = bucket;
    return { ...counts, href: decisionsHref(withChange(filters, { since, until })), title: describe(bucket) };
  });
  const busiest = buckets.reduce((most, bucket) => (bucket.entries > most.entries ? bucket : most));

  return (
    <figure aria-label="Activity over time" className="mt-5">
      <Bars columns={columns} />
      <figcaption className="mt-1.5 flex items-center justify-between gap-2 whitespace-nowrap text-[11px] text-faint">
        <span>{DATE.format(new Date(first.since))}</span>
        <span className="flex items-center gap-1.5">
          <span className="size-2 rounded-xs bg-line-strong" />
          <span>
            Entries<span className="max-sm:sr-only"> per {unit}</span>
          </span>
          <span className="size-2 rounded-xs bg-bar-decision sm:ml-1.5" /> Decisions
          <span className="size-2 rounded-xs bg-bar-bug sm:ml-1.5" /> Bugs
        </span>
        <span>{DATE.format(new Date(lastDay))}</span>
        <span className="sr-only">
          Busiest {unit}: {describe(busiest)}
        </span>
      </figcaption>
    </figure>
  );
}

function describe({ since, until, entries, decisions, bugs }: Bucket): string {
  const period = DATE.formatRange(new Date(since), new Date(until));
  return `${period}: ${counted(entries, "entry", "entries")}, ${counted(decisions, "decision")}, ${counted(bugs, "bug")}`;
}
