import { and, eq, gt, ne, type SQL, sql } from "drizzle-orm";
import { cleanPath, globPattern } from "../build/entries/entry-text.ts";
import { entries } from "../db/schema.ts";
import type { EntryFilters } from "../types.ts";

const KINDS = { decisions: entries.decisions, bugs: entries.bugs, reasons: entries.reasons };

/** The condition on `entries` for all but the dates, or undefined when nothing is filtered. */
export function filterCondition(filters: EntryFilters): SQL | undefined {
  const { author, authorName, branch, type, kind, status, stored } = filters;
  const path = cleanPath(filters.path ?? "");
  return and(
    path ? touchesPath(path) : undefined,
    author ? sql`instr(${entries.person}, ${author.toLowerCase()})` : undefined,
    authorName ? sql`${entries.sha} in (select sha from commits where author = ${authorName})` : undefined,
    branch ? eq(entries.branch, branch) : undefined,
    type ? eq(entries.type, type.toLowerCase()) : undefined,
    kind ? gt(KINDS[kind], 0) : undefined,
    status ? eq(entries.status, status) : undefined,
    stored ? ne(entries.origin, "git-log") : undefined,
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
