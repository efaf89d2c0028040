import type { ActivityDay } from "@whytrail/search";
import { Link } from "@/components/ui/link.tsx";
import { type Bucket, toBuckets } from "@/lib/buckets.ts";
import { count } from "@/lib/format.ts";
import { decisionsHref } from "@/lib/routes.ts";
import type { Filters } from "./filters.ts";

const HEIGHT = 52;
const DATE = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });

export function Activity({ days, filters }: { days: ActivityDay[]; filters: Filters }) {
  const { unit, buckets } = toBuckets(days);
  const [first, last] = [buckets[0], buckets.at(-1)];
  if (!first || !last) return null;
  const tallest = Math.max(
    3,
    ...buckets.flatMap(({ entries, decisions, bugs }) => [entries, decisions + bugs]),
  );
  const busiest = buckets.reduce((most, bucket) => (bucket.entries > most.entries ? bucket : most));

  return (
    <figure aria-label="Activity over time" className="mt-5">
      {/* The date filters do by keyboard what a click on a bar does. */}
      <svg aria-hidden="true" width="100%" height={HEIGHT}>
        {buckets.map((bucket, at) => (
          <Bar
            key={bucket.since}
            bucket={bucket}
            href={decisionsHref({ ...filters, since: bucket.since, until: bucket.until })}
            at={at}
            slot={100 / buckets.length}
            tallest={tallest}
          />
        ))}
      </svg>
      <figcaption className="mt-1.5 flex items-center justify-between gap-2 whitespace-nowrap text-[11px] text-faint">
        <span>{DATE.format(new Date(first.since))}</span>
        <span className="flex items-center gap-1.5">
          <span className="size-2 rounded-xs bg-line-strong" />
          <span>
            Entries<span className="max-sm:sr-only"> a {unit}</span>
          </span>
          <span className="size-2 rounded-xs bg-bar-decision sm:ml-1.5" /> Decisions
          <span className="size-2 rounded-xs bg-bar-bug sm:ml-1.5" /> Bugs
        </span>
        <span>{DATE.format(new Date(last.until))}</span>
        <span className="sr-only">
          Busiest {unit}: {describe(busiest)}
        </span>
      </figcaption>
    </figure>
  );
}

interface BarProps {
  bucket: Bucket;
  href: string;
  at: number;
  /** Its share of the width, in percent. */
  slot: number;
  tallest: number;
}

function Bar({ bucket, href, at, slot, tallest }: BarProps) {
  const { entries, decisions, bugs } = bucket;
  const column = (amount: number, fill: string) => {
    const height = Math.max(2, Math.round((amount / tallest) * HEIGHT));
    const [x, width] = [`${((at + 0.14) * slot).toFixed(2)}%`, `${(slot * 0.72).toFixed(2)}%`];
    return <rect x={x} width={width} y={HEIGHT - height} height={height} rx={1.5} className={fill} />;
  };
  if (entries === 0) return column(0, "fill-line");
  return (
    <Link href={href} tabIndex={-1} scroll={false} className="hover:opacity-70">
      <title>{describe(bucket)}</title>
      {column(tallest, "fill-transparent")}
      {column(entries, "fill-line-strong")}
      {bugs > 0 && column(decisions + bugs, "fill-bar-bug")}
      {decisions > 0 && column(decisions, "fill-bar-decision")}
    </Link>
  );
}

function describe({ since, until, entries, decisions, bugs }: Bucket): string {
  const period = DATE.formatRange(new Date(since), new Date(until));
  return `${period}: ${count(entries, "entry", "entries")}, ${count(decisions, "decision")}, ${count(bugs, "bug")}`;
}
