import { readTime } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { and, gte, lte, ne, type SQL, sql } from "drizzle-orm";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import type { EntryFilters } from "../types.ts";

const DAY_MS = 86_400_000;
const WEEK_MS = 7 * DAY_MS;

/**
 * The day on which an entry is shown: in `timeZone`, or without one where its author was. A date with no time is
 * stored as midnight UTC, and is the same day everywhere.
 */
export function shownDay(db: Db, timeZone: string | undefined): SQL<string> {
  if (!timeZone) return sql<string>`${entries.day}`;
  const offsetAt = offsetReader(timeZone);
  db.$client.function("day_in_zone", (time: number) =>
    new Date(time + offsetAt(time)).toISOString().slice(0, 10),
  );
  return sql<string>`iif(${entries.created} like '%T00:00:00Z', ${entries.day}, day_in_zone(${entries.time}))`;
}

export function dateCondition(db: Db, { since, until, timeZone }: EntryFilters): SQL | undefined {
  return and(
    since ? dateBound(db, "since", since, timeZone) : undefined,
    until ? dateBound(db, "until", until, timeZone) : undefined,
  );
}

/** A date alone is compared with the day that the entry shows. */
function dateBound(db: Db, end: "since" | "until", text: string, timeZone?: string): SQL | undefined {
  const time = readTime(text);
  if (!time) throw new UserError(`"${end}" is not a date. Write it like 2026-03-16 or 2026-03-16T09:30:00Z.`);
  const compare = end === "since" ? gte : lte;
  const isDated = ne(entries.day, "");
  if (/:|^\d+$/.test(text)) return and(isDated, compare(entries.time, Date.parse(time)));
  const day = time.slice(0, 10);
  if (!timeZone) return and(isDated, compare(entries.day, day));
  // The zone matters only near the bound, so only there is it asked.
  const midnight = Date.parse(day);
  const isNear = sql`abs(${entries.time} - ${midnight}) < ${2 * DAY_MS}`;
  const byDay = compare(shownDay(db, timeZone), day);
  return and(isDated, sql`iif(${isNear}, ${byDay}, ${compare(entries.time, midnight)})`);
}

/** A zone's offset in milliseconds. Asking `Intl` is slow, so a week in which the clocks stay is asked about once. */
function offsetReader(timeZone: string): (time: number) => number {
  const format = offsetFormat(timeZone);
  const ask = (time: number): number => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  };
  const weeks = new Map<number, number>();
  const atStartOf = (week: number): number => {
    const offset = weeks.get(week) ?? ask(week * WEEK_MS);
    weeks.set(week, offset);
    return offset;
  };
  return (time) => {
    const week = Math.floor(time / WEEK_MS);
    return atStartOf(week) === atStartOf(week + 1) ? atStartOf(week) : ask(time);
  };
}

function offsetFormat(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new UserError('"timeZone" is not a time zone. Write it like Europe/Paris or UTC.');
  }
}
