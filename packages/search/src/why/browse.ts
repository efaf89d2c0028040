import { sql } from "drizzle-orm";
import { cleanPath } from "../build/entries/entry-text.ts";
import type { IndexOptions } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { blame } from "./blame.ts";
import type { Checkout } from "./code-history.ts";
import { EntryCollector } from "./entry-collector.ts";
import { findTreeItem, listTree, queryGitRecords, readText, type TreeItem, textLines } from "./git.ts";
import { findRestored, readUndone } from "./restored.ts";
import type { BlameSpan, CodeEntry, LineRange } from "./types.ts";

/** How many entries with a decision, and with a bug, list a path or something in it. */
export interface PathCounts {
  path: string;
  decisions: number;
  bugs: number;
}

export interface FolderCounts {
  items: (TreeItem & PathCounts)[];
  /** The files at any depth that some entry lists. */
  files: PathCounts[];
}

/** A folder of HEAD, and where its decisions and bugs are. */
export async function summariseFolder(
  { repo, head }: Checkout,
  folder: string,
  options: IndexOptions,
): Promise<FolderCounts> {
  const prefix = folder && `${folder}/`;
  const start = folder && `${cleanPath(folder)}/`;
  const rest = sql`substr(path, length(${start}) + 1)`;
  const [items, below, [byChild, byFile]] = await Promise.all([
    listTree(repo, head, prefix),
    queryGitRecords(repo, ["ls-tree", "-z", "-r", "--name-only", head, "--", ...(prefix ? [prefix] : [])]),
    withIndex(repo.root, options, (db) =>
      [sql`${start} || substr(${rest}, 1, instr(${rest} || '/', '/') - 1)`, sql`path`].map((group) => {
        const rows = db.all<PathCounts>(sql`
          select name as path, sum(decisions > 0) as decisions, sum(bugs > 0) as bugs from (
            select distinct ${group} as name, entry from paths where path > ${start} and path < ${start} || char(1114111))
          cross join entries on entries.id = entry where +under is null group by name`);
        return new Map(rows.map((row) => [row.path, row]));
      }),
    ),
  ]);
  return {
    items: items.map((item) => ({ decisions: 0, bugs: 0, ...byChild?.get(cleanPath(item.path)), ...item })),
    files: below.flatMap((path) => {
      const tally = byFile?.get(cleanPath(path));
      return tally ? { ...tally, path } : [];
    }),
  };
}

export interface AnnotatedLines {
  spans: BlameSpan[];
  entries: CodeEntry[];
}

/** Some lines of a file in HEAD: the commits that wrote them, and the entries behind them. */
export async function annotateLines(
  checkout: Checkout,
  path: string,
  range: LineRange,
  options: IndexOptions,
): Promise<AnnotatedLines> {
  const { repo, head, rules } = checkout;
  const all = await blame(repo, rules, { commit: head, path }, [range]);
  const spans = all.filter(({ sha }) => !rules.boundary.has(sha));
  const undone = await withIndex(repo.root, options, (db) => readUndone(db, spans));
  const item = undone.size > 0 ? await findTreeItem(repo, head, path) : undefined;
  const lines = textLines((item && (await readText(repo, item))) ?? "");
  spans.push(...(await findRestored(checkout, { spans, lines }, undone)));
  return withIndex(repo.root, options, (db, state) => {
    const collector = new EntryCollector(db, state);
    collector.addCommits(path, spans);
    // No source is passed, which leaves out decisions read from comments: the page already shows those in the code.
    return { spans, entries: collector.list(new Map()) };
  });
}

export async function wasTracked({ repo, head }: Checkout, path: string): Promise<boolean> {
  return (await queryGitRecords(repo, ["rev-list", "-1", head, "--", path])).length > 0;
}
