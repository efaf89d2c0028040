import { and, eq, gt, ne, type SQL, sql } from "drizzle-orm";
import { cleanPath, globPattern } from "../build/entries/entry-text.ts";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import type { EntryQuery, EntryStatus } from "../types.ts";

export interface CheckedQuery extends EntryQuery {
  /** The path is not on disk, and no commit or entry ever had it. */
  isPathMissing?: boolean;
}

const KINDS = { decisions: entries.decisions, bugs: entries.bugs, reasons: entries.reasons };

const NEEDS_REVIEW = sql`+${entries.status} = 'active' and ${entries.id} in (select entry from doubts
  where open and not exists (select 1 from replaced where replaced.entry = doubts.entry and replaced.key = doubts.key))`;

/** The condition on `entries` for all but the dates, or undefined when nothing is filtered. */
export function filterCondition(filters: CheckedQuery): SQL | undefined {
  const { author, authorName, branch, type, kind, status, stored } = filters;
  const path = cleanPath(filters.path ?? "");
  return and(
    path ? touchesPath(path, filters.isPathMissing ?? false) : undefined,
    author ? sql`instr(${entries.person}, ${author.toLowerCase()})` : undefined,
    authorName ? sql`${entries.sha} in (select sha from commits where author = ${authorName})` : undefined,
    branch ? eq(entries.branch, branch) : undefined,
    type ? eq(entries.type, type.toLowerCase()) : undefined,
    kind ? gt(KINDS[kind], 0) : undefined,
    status ? hasStatus(status) : undefined,
    filters.needsReview ? NEEDS_REVIEW : undefined,
    stored ? ne(entries.origin, "git-log") : undefined,
  );
}

function hasStatus(status: EntryStatus): SQL {
  const whole = eq(entries.status, status);
  return status === "superseded"
    ? sql`(${whole} or ${entries.id} in (select entry from replaced where status != 'reverted') and ${entries.status} = 'active')`
    : whole;
}

/** Entries list files, folders and globs, and each of those may be asked for. */
function touchesPath(path: string, isMissing: boolean): SQL {
  return sql`${entries.id} in (${listing(path)} ${isMissing ? sql`` : sql`union all ${covering(path)}`})`;
}

/** Whether some entry lists a folder or a glob that would hold the path, and none lists the path itself. */
export function isOnlyCovered(db: Db, path: string): boolean {
  return (
    db.get(sql`select 1 where exists (${covering(path)}) and not exists (${listing(path)})`) !== undefined
  );
}

/** The entries that list the path, or something in it. */
function listing(path: string): SQL {
  const pattern = globPattern(path);
  return sql`select entry from paths where path = ${path}
    union all select entry from paths where path >= ${`${path}/`} and path < ${`${path}0`}
    ${pattern ? sql`union all select entry from paths where path glob ${pattern}` : sql``}`;
}

/** The entries that list a folder above the path, or a glob that fits it. */
function covering(path: string): SQL {
  const segments = path.split("/");
  const folders = segments.slice(1).map((_, at) => segments.slice(0, at + 1).join("/"));
  return sql`select entry from paths where path in (select value from json_each(${JSON.stringify(folders)}))
    union all select entry from paths where pattern > '' and ${path} glob pattern and (
      instr(path, '**') or not instr(path, '/') or length(path) - length(replace(path, '/', '')) = ${segments.length - 1})`;
}
