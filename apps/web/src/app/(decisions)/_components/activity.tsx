import type { ActivityDay } from "@whytrail/search";
import { Link } from "@/components/ui/link.tsx";
import { count } from "@/lib/format.ts";
import { decisionsHref } from "@/lib/routes.ts";
import { type Bucket, toBuckets } from "./buckets.ts";
import type { Filters } from "./filters.ts";

const HEIGHT = 52;
const DATE = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });

export function Activity({ days, filters }: { days: ActivityDay[]; filters: Filters }) {
  const { unit, buckets } = toBuckets(days);
  const [first, last] = [buckets[0], buckets.at(-1)];
  if (!first || !last) return null;
  const scale = HEIGHT / Math.max(3, ...buckets.map(({ decisions, bugs }) => decisions + bugs));
  const busiest = buckets.reduce((most, bucket) => (bucket.entries > most.entries ? bucket : most));
  const slot = 100 / buckets.length;

  return (
    <figure aria-label="Activity over time" className="mt-5">
      {/* The date filters do by keyboard what a click on a bar does. */}
      <svg aria-hidden="true" width="100%" height={HEIGHT + 2}>
        {buckets.map((bucket, at) => {
          const [decisions, bugs] = [bucket.decisions, bucket.bugs].map(
            (amount) => amount && Math.max(2, amount * scale),
          );
          const bar = { x: `${(at + 0.14) * slot}%`, width: `${slot * 0.72}%`, rx: 1.5 };
          const base = (
            <rect
              key={bucket.since}
              {...bar}
              y={HEIGHT}
              height={2}
              className={bucket.entries ? "fill-faint" : "fill-line"}
            />
          );
          if (bucket.entries === 0) return base;
          const top = HEIGHT + 2 - (decisions ?? 0);
          return (
            <Link
              key={bucket.since}
              href={decisionsHref({ ...filters, since: bucket.since, until: bucket.until })}
              tabIndex={-1}
              scroll={false}
              className="group"
            >
              <title>{describe(bucket)}</title>
              <rect
                x={`${at * slot}%`}
                width={`${slot}%`}
                height="100%"
                rx={2}
                className="fill-transparent group-hover:fill-selected"
              />
              {!decisions && !bugs && base}
              <rect {...bar} y={top} height={decisions} className="fill-bar-decision" />
              <rect {...bar} y={top - (bugs ?? 0)} height={bugs} className="fill-bar-bug" />
            </Link>
          );
        })}
      </svg>
      <figcaption className="mt-1.5 flex items-center justify-between text-[11px] text-faint">
        <span>{DATE.format(new Date(first.since))}</span>
        <span className="flex items-center gap-1.5">
          <span className="size-2 rounded-xs bg-bar-decision" /> Decisions
          <span className="ml-1.5 size-2 rounded-xs bg-bar-bug" /> Bugs
          <span className="ml-1.5 max-sm:sr-only">by {unit}</span>
        </span>
        <span>{DATE.format(new Date(last.until))}</span>
        <span className="sr-only">
          Busiest {unit}: {describe(busiest)}
        </span>
      </figcaption>
    </figure>
  );
}

function describe({ since, until, entries, decisions, bugs }: Bucket): string {
  const period = DATE.formatRange(new Date(since), new Date(until));
  return `${period}: ${count(entries, "entry", "entries")}, ${count(decisions, "decision")}, ${count(bugs, "bug")}`;
}
