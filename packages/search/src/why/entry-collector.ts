import { and, desc, isNotNull, type SQL, sql } from "drizzle-orm";
import { standsInPart } from "../answer/standing.ts";
import { askForCommits } from "../db/asked.ts";
import type { Db } from "../db/open.ts";
import { entries } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import { filterCondition } from "../query/filters.ts";
import { loadEntries } from "../query/load.ts";
import type { FoundEntry } from "../types.ts";
import { commentFinder } from "./comments.ts";
import { joinRanges, overlap } from "./ranges.ts";
import {
  allFiles,
  entryGivesReason,
  isAboutOtherCode,
  isFromComment,
  keepFindings,
  listsAnyPath,
  narrowTo,
  withoutParts,
} from "./relevance.ts";
import type { EarlierName } from "./renames.ts";
import type { BlameSpan, CodeEntry, FileCommit, LineRange, Role } from "./types.ts";

/** A first answer reads every commit that wrote a line, and this many of those that only touched the path. */
const TOUCHES_READ = 200;

interface Row {
  id: number;
  entry: FoundEntry;
  under: number | null;
}

interface CollectedEntry extends Row {
  names: Set<string>;
  lines: Map<string, LineRange[]>;
}

/** The commits for which no entry clearly explains the file. */
export interface Gaps<Item> {
  /** The commit has no entry. */
  unrecorded: Item[];
  /** Its only entry is shown, though it lists other files. */
  unlisted: Item[];
  /** It has several, and none lists the file. */
  elsewhere: Item[];
}

/** A commit that only carried the lines along gives its own reason, which is seldom theirs. */
const CLOSENESS: Record<Role, number> = {
  wrote: 3,
  "wrote-earlier-form": 2,
  refactored: 1,
  moved: 1,
  reformatted: 1,
};

const among = (values: readonly (string | number)[]): SQL =>
  sql`(select value from json_each(${JSON.stringify(values)}))`;

/** Collects the entries behind some code, and remembers what the file was called in each one's commit. */
export class EntryCollector {
  readonly #db: Db;
  readonly #state: IndexState;
  readonly #finds = new Map<number, CollectedEntry>();
  /** Found only through lines that came from another place. */
  readonly #fromElsewhere = new Set<number>();

  constructor(db: Db, state: IndexState) {
    this.#db = db;
    this.#state = state;
  }

  /**
   * Adds the entries of the commits that wrote or touched `path`, and returns the commits that have no entry
   * listing it.
   */
  addCommits<Item extends FileCommit | BlameSpan>(path: string, items: Item[]): Gaps<Item> {
    askForCommits(
      this.#db,
      items.flatMap((item, at) => ("start" in item || at < TOUCHES_READ ? item.sha : [])),
    );
    const byCommit = this.#byCommit([...new Set(items.map(({ sha }) => sha))]);
    const gaps: Gaps<Item> = { unrecorded: [], unlisted: [], elsewhere: [] };
    for (const item of items) {
      const rows = byCommit.get(item.sha) ?? [];
      // After a hosted squash one commit has many entries, each about its own files.
      const own = rows.filter(({ entry }) => listsAnyPath(allFiles(entry), item.names));
      // An imported decision record is about its own file, whatever else came with it.
      const [only, ...others] = rows.filter(({ entry }) => !entry.extras?.adr);
      if (own.length === 0) {
        if (!only) gaps.unrecorded.push(item);
        else if (others.length > 0) gaps.elsewhere.push(item);
        else {
          own.push(only);
          const { files, file_count = 0 } = only.entry.changes;
          if (files.length > 0 && file_count <= files.length) gaps.unlisted.push(item);
        }
      }
      for (const row of own) {
        const { lines } = this.#add(row, [path, ...item.names]);
        if (!("start" in item)) continue;
        if (!lines.has(path)) lines.set(path, []);
        lines.get(path)?.push(item);
      }
    }
    return gaps;
  }

  /** Call last. Like `addCommits`, for the commits that had written the lines before. */
  addEarlierWriters(path: string, spans: BlameSpan[]): void {
    const known = new Set(this.#finds.keys());
    this.addCommits(path, spans);
    for (const id of this.#finds.keys()) if (!known.has(id)) this.#fromElsewhere.add(id);
  }

  /** Adds the entries that list the path, whether or not their commit is known. */
  addListing(path: string): void {
    for (const row of this.#rows(filterCondition({ path }))) {
      if (!path || listsAnyPath(allFiles(row.entry), [path])) this.#add(row, [path]);
    }
  }

  addEarlier({ path, until }: EarlierName): void {
    const before = sql`exists (select 1 from commits renaming where renaming.sha = ${until} and iif(
      entries.sha is null, entries.time between 1 and unixepoch(renaming.authored) * 1000, entries.seq <= renaming.seq))`;
    for (const row of this.#rows(and(filterCondition({ path }), before))) {
      if (listsAnyPath(allFiles(row.entry), [path])) this.#add(row, [path]);
    }
  }

  /**
   * The collected entries, best first. A decision read from a comment is kept only when it is near the lines asked
   * about, or when the whole file was asked about and the comment was written in it.
   */
  list(
    sources: ReadonlyMap<string, string[]>,
    isWhole = false,
    roles?: ReadonlyMap<string, Role>,
  ): CodeEntry[] {
    const finders = new Map([...sources].map(([path, lines]) => [path, commentFinder(lines)]));
    const parts = new Map<number | null, FoundEntry[]>();
    for (const { under, entry } of this.#rows(sql`under in ${among([...this.#finds.keys()])}`)) {
      parts.set(under, [...(parts.get(under) ?? []), entry]);
    }
    const toldByParts = new Set(Array.from(this.#finds.values(), ({ under }) => under));
    const listed = [...this.#finds.values()].flatMap(({ id, entry, names, lines }) => {
      const isNear = (comment: string): boolean =>
        [...lines].some(([path, ranges]) =>
          finders
            .get(path)?.(comment)
            .some((reach) => ranges.some((range) => overlap(range, reach))),
        );
      const code = (): string =>
        [...lines]
          .flatMap(([path, ranges]) =>
            ranges.flatMap(({ start, end }) => sources.get(path)?.slice(start - 1, end) ?? []),
          )
          .join("\n");
      const own = keepFindings(
        narrowTo(withoutParts(entry, parts.get(id) ?? []), [...names]),
        (finding) =>
          (isWhole && !this.#fromElsewhere.has(id)) ||
          (isFromComment(finding)
            ? isNear("title" in finding ? finding.rationale || finding.title : finding.root_cause)
            : !isAboutOtherCode(finding, entry, code)),
      );
      if (toldByParts.has(id) && !entryGivesReason(own)) return [];
      const ranges = [...lines].flatMap(([path, all]) =>
        joinRanges(all).map((range) => ({ path, ...range })),
      );
      const role = roles?.get(own.git.commit_sha ?? "");
      const closeness = ranges.length > 0 ? CLOSENESS[role ?? "wrote"] : 0;
      const rank = (standsInPart(own) ? 8 : 0) + (entryGivesReason(own) ? 4 : 0) + closeness;
      return {
        entry: { ...own, lines: ranges, ...(role && !isWhole && { role }) },
        rank,
        time: Date.parse(own.created_at) || 0,
      };
    });
    return listed.sort((a, b) => b.rank - a.rank || b.time - a.time).map(({ entry }) => entry);
  }

  /** The whole entries of these commits, oldest first, with squashed ones folded. */
  ofCommits(shas: string[]): FoundEntry[] {
    askForCommits(this.#db, shas);
    const rows = this.#rows(sql`sha in ${among(shas)}`);
    const ids = new Set<number | null>(rows.map(({ id }) => id));
    return rows.flatMap(({ under, entry }) => (ids.has(under) ? [] : entry)).reverse();
  }

  replacementsOf(shown: FoundEntry[]): FoundEntry[] {
    const keys = shown
      .flatMap(({ replaced_by, decisions }) => [
        ...replaced_by,
        ...decisions.flatMap(({ replacements = [] }) => replacements.map(({ context_id }) => context_id)),
      ])
      .map((id) => id.toLowerCase());
    return this.#rows(sql`key in ${among(keys)}`).map(({ entry }) => entry);
  }

  #add(row: Row, names: string[]): CollectedEntry {
    const find = this.#finds.get(row.id) ?? { ...row, names: new Set(), lines: new Map() };
    for (const name of names) find.names.add(name);
    this.#finds.set(row.id, find);
    return find;
  }

  /** A part of a squash whose own commit is gone belongs to the squash's commit. */
  #byCommit(shas: string[]): Map<string, Row[]> {
    const linked = this.#rows(sql`sha in ${among(shas)}`);
    const shaOf = new Map(linked.map(({ id, entry }) => [id, entry.git.commit_sha]));
    const parts = this.#rows(
      and(isNotNull(entries.under), sql`+sha is null and under in ${among([...shaOf.keys()])}`),
    );
    const byCommit = new Map<string, Row[]>();
    for (const row of [...linked, ...parts]) {
      const sha = shaOf.get(row.id) ?? shaOf.get(row.under ?? 0) ?? "";
      if (!byCommit.has(sha)) byCommit.set(sha, []);
      byCommit.get(sha)?.push(row);
    }
    // An entry is linked to one commit, but a cherry-pick that was merged back brought it a second time.
    const copies = this.#db.all<{ sha: string; key: string }>(
      sql`select distinct sha, key from mentions where kind = 'added' and sha in ${among(shas.filter((sha) => !byCommit.has(sha)))}`,
    );
    for (const sha of new Set(copies.map((copy) => copy.sha))) {
      const keys = copies.flatMap((copy) => (copy.sha === sha ? copy.key : []));
      byCommit.set(sha, this.#rows(sql`key in ${among(keys)} and stated is null and not standalone`));
    }
    return byCommit;
  }

  #rows(condition: SQL | undefined): Row[] {
    const rows = this.#db
      .select({ id: entries.id, under: entries.under })
      .from(entries)
      .where(condition)
      .orderBy(desc(entries.seq), desc(entries.time))
      .all();
    const loaded = loadEntries(
      this.#db,
      this.#state,
      rows.map(({ id }) => id),
    );
    return rows.map((row, at) => ({ ...row, entry: loaded[at] as FoundEntry }));
  }
}
