import { readTime } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { and, eq, gt, gte, lte, ne, type SQL, sql } from "drizzle-orm";
import { cleanPath, globPattern } from "../build/entries/entry-text.ts";
import { entries } from "../db/schema.ts";
import type { EntryFilters } from "../types.ts";

/** The condition on `entries`, or undefined when nothing is filtered. */
export function filterCondition(filters: EntryFilters): SQL | undefined {
  const { author, branch, type, since, until, kind, status } = filters;
  const path = cleanPath(filters.path ?? "");
  return and(
    path ? touchesPath(path) : undefined,
    author ? sql`instr(${entries.person}, ${author.toLowerCase()})` : undefined,
    branch ? eq(entries.branch, branch) : undefined,
    type ? eq(entries.type, type.toLowerCase()) : undefined,
    since ? dateBound("since", since) : undefined,
    until ? dateBound("until", until) : undefined,
    kind ? gt(kind === "bugs" ? entries.bugs : entries.decisions, 0) : undefined,
    status ? eq(entries.status, status) : undefined,
  );
}

/** Entries list files, folders and globs, and each of those may be asked for. */
function touchesPath(path: string): SQL {
  const segments = path.split("/");
  const selfAndFolders = segments.map((_, at) => segments.slice(0, at + 1).join("/"));
  const pattern = globPattern(path);
  return sql`${entries.id} in (
    select entry from paths where path in (select value from json_each(${JSON.stringify(selfAndFolders)}))
    union all select entry from paths where path >= ${`${path}/`} and path < ${`${path}0`}
    union all select entry from paths where pattern > '' and ${path} glob pattern and (
      instr(path, '**') or not instr(path, '/') or length(path) - length(replace(path, '/', '')) = ${segments.length - 1})
    ${pattern ? sql`union all select entry from paths where path glob ${pattern}` : sql``})`;
}

/** A date alone is compared with the day that the entry shows. */
function dateBound(end: "since" | "until", text: string): SQL | undefined {
  const time = readTime(text);
  if (!time) throw new UserError(`"${end}" is not a date. Write it like 2026-03-16 or 2026-03-16T09:30:00Z.`);
  const compare = end === "since" ? gte : lte;
  const bound = /:|^\d+$/.test(text)
    ? compare(entries.time, Date.parse(time))
    : compare(entries.day, time.slice(0, 10));
  return and(ne(entries.day, ""), bound);
}
