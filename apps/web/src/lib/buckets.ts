import type { ActivityDay } from "@whytrail/search";

export interface Bucket {
  /** `yyyy-mm-dd`; both ends count. */
  since: string;
  until: string;
  entries: number;
  decisions: number;
  bugs: number;
}

const DAY_MS = 86_400_000;
const MAX_BUCKETS = 90;
const MIN_BUCKETS = 30;

// Each gives the first day of the period that is `ahead` periods after the one that holds `date`.
const UNITS = {
  day: (date: Date, ahead: number) => date.getTime() + ahead * DAY_MS,
  week: (date: Date, ahead: number) => date.getTime() + (7 * ahead - ((date.getUTCDay() + 6) % 7)) * DAY_MS,
  month: (date: Date, ahead: number) => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + ahead),
  quarter: (date: Date, ahead: number) =>
    Date.UTC(date.getUTCFullYear(), date.getUTCMonth() - (date.getUTCMonth() % 3) + 3 * ahead),
  year: (date: Date, ahead: number) => Date.UTC(date.getUTCFullYear() + ahead, 0),
};

export type BucketUnit = keyof typeof UNITS;

/** Periods without gaps that end with the last active day, in the finest unit that fits a chart. */
export function toBuckets(days: ActivityDay[]): { unit: BucketUnit; buckets: Bucket[]; lastDay?: string } {
  const dated = days
    .filter(({ day }) => Date.parse(day) > DAY_MS)
    .toSorted((a, b) => a.day.localeCompare(b.day));
  const [first, last] = [dated[0], dated.at(-1)];
  if (!first || !last) return { unit: "day", buckets: [] };

  const [from, end] = [Date.parse(first.day), new Date(last.day)];
  const units = Object.keys(UNITS) as BucketUnit[];
  const unit = units.find((name) => UNITS[name](end, 1 - MAX_BUCKETS) <= from) ?? "year";
  const toDay = (time: number): string => new Date(time).toISOString().slice(0, 10);

  const buckets: Bucket[] = [];
  for (
    let back = 0;
    back < MAX_BUCKETS && (back < MIN_BUCKETS || UNITS[unit](end, 1 - back) > from);
    back++
  ) {
    const [since, until] = [toDay(UNITS[unit](end, -back)), toDay(UNITS[unit](end, 1 - back) - DAY_MS)];
    const inside = dated.filter(({ day }) => day >= since && day <= until);
    const sum = (key: "entries" | "decisions" | "bugs") => inside.reduce((total, day) => total + day[key], 0);
    buckets.unshift({
      since,
      until,
      entries: sum("entries"),
      decisions: sum("decisions"),
      bugs: sum("bugs"),
    });
  }
  return { unit, buckets, lastDay: last.day };
}
