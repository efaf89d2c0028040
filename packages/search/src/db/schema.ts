import { sql } from "drizzle-orm";
import { blob, index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { DecisionStatus, EntryStatus, FoundEntry, NeedsReview } from "../types.ts";

/** Raise it when the tables, the tokens, the reader, extraction or redaction change: old indexes then rebuild. */
export const INDEX_VERSION = 28;

export const meta = sqliteTable("meta", { key: text().primaryKey(), value: text().notNull() });

export const AWAY = "away";

/** A history file, the pending entries, or `git log`. */
export const sources = sqliteTable(
  "sources",
  {
    id: integer().primaryKey(),
    /** A hash of the path, since a name may hold something to redact. So is `folder`. */
    name: text().notNull(),
    folder: text().notNull(),
    origin: text().$type<FoundEntry["origin"]>().notNull(),
    /** `AWAY` for a file that left with its branch. What was read from it is kept for when it comes back. */
    stamp: text().notNull(),
    /** How much was read, and its hash: a file that only grew is read on from there. */
    bytes: integer().notNull(),
    lines: integer().notNull(),
    digest: text().notNull(),
  },
  (table) => [uniqueIndex("sources_name").on(table.folder, table.name)],
);

/** Each distinct line, redacted. Of those with one key, the latest is the entry. */
export const versions = sqliteTable(
  "versions",
  {
    id: integer().primaryKey(),
    key: text().notNull(),
    hash: text().notNull(),
    revised: integer().notNull(),
    json: text().notNull(),
    /**
     * Only for an entry that was stored before its commit's message was known: `unfinished` is the entry as
     * stored, and `completed` the commit whose message `json` has taken in, or "" while there is none.
     */
    unfinished: text(),
    completed: text(),
    /** Only when `json` has gained from its commit's message: what it was before. */
    plain: text(),
  },
  (table) => [
    uniqueIndex("versions_key").on(table.key, table.hash),
    index("versions_completed").on(table.completed).where(sql`completed is not null`),
    index("versions_gained").on(table.key).where(sql`plain is not null`),
  ],
);

/** Which sources hold which versions. One line may be in several files. */
export const places = sqliteTable(
  "places",
  { source: integer().notNull(), version: integer().notNull() },
  (table) => [index("places_source").on(table.source), index("places_version").on(table.version)],
);

export const unreadable = sqliteTable("unreadable", {
  source: integer().notNull(),
  file: text().notNull(),
  line: integer().notNull(),
  reason: text().notNull(),
});

/** What lists filter and sort by. `id` is also the row in `entry_text`. */
export const entries = sqliteTable(
  "entries",
  {
    id: integer().primaryKey(),
    /** The id in lower case. */
    key: text().notNull(),
    /** The key backwards, to find it by its end. */
    backwards: text().notNull(),
    version: integer().notNull(),
    origin: text().$type<FoundEntry["origin"]>().notNull(),
    /** The entry's own date, or empty. `time` and `day` fall back on the commit's. */
    created: text().notNull(),
    time: integer().notNull(),
    day: text().notNull(),
    branch: text().notNull(),
    type: text().notNull(),
    /** Only those with a reason or a rejected option. */
    decisions: integer().notNull(),
    bugs: integer().notNull(),
    /** Those decisions, and the bugs with a cause. */
    reasons: integer().notNull(),
    /** The greatest `decisionWeight` among its decisions. */
    weight: integer().notNull(),
    fixOrFeature: integer({ mode: "boolean" }).notNull(),
    status: text().$type<EntryStatus>().notNull(),
    /** An imported decision record. It points at the commit that added it, and does not describe that commit. */
    adr: integer({ mode: "boolean" }).notNull(),
    /** It describes no commit, and is linked to none. */
    standalone: integer({ mode: "boolean" }).notNull(),
    /** A decision record that says itself that it is not in force. */
    shelved: integer({ mode: "boolean" }).notNull(),
    /** The outermost entry that it was squashed into. */
    under: integer(),
    /** The entry's own `commit_sha`, and whether that outranks the messages. */
    stated: text(),
    trusted: integer({ mode: "boolean" }).notNull(),
    sha: text(),
    seq: integer().notNull(),
    /** The commit's `name <email>` in lower case: SQLite's own `lower` knows only ASCII. */
    person: text(),
  },
  (table) => [
    uniqueIndex("entries_key").on(table.key),
    index("entries_backwards").on(table.backwards),
    index("entries_time").on(table.time, table.seq),
    index("entries_day").on(table.day, table.under, table.decisions, table.bugs),
    index("entries_weight").on(table.weight, table.time, table.status, table.under, table.decisions),
    index("entries_sha").on(table.sha),
    index("entries_stated").on(table.stated),
    index("entries_under").on(table.under),
    index("entries_status").on(table.status),
    index("entries_shelved").on(table.shelved),
  ],
);

export const paths = sqliteTable(
  "paths",
  {
    entry: integer().notNull(),
    path: text().notNull(),
    /** For a path with `*`: the pattern for SQLite's GLOB. */
    pattern: text(),
  },
  (table) => [
    index("paths_path").on(table.path, table.entry),
    index("paths_entry").on(table.entry),
    index("paths_pattern").on(table.pattern),
  ],
);

export type LinkKind = "supersedes" | "reverts" | "squashes";

/** The ids that an entry says it supersedes, reverts or squashes, as written and not yet resolved. */
export const claims = sqliteTable(
  "claims",
  { entry: integer().notNull(), kind: text().$type<LinkKind>().notNull(), ref: text().notNull() },
  (table) => [index("claims_entry").on(table.entry)],
);

/** Claims and revert commits, resolved to entries, and still in force. */
export const links = sqliteTable(
  "links",
  { entry: integer().notNull(), kind: text().$type<LinkKind>().notNull(), target: integer().notNull() },
  (table) => [index("links_entry").on(table.entry), index("links_target").on(table.target)],
);

/** Decisions that no longer hold, whatever their entry's status. One that several others replaced has a row for each. */
export const replaced = sqliteTable(
  "replaced",
  {
    entry: integer().notNull(),
    key: text().notNull(),
    status: text().$type<DecisionStatus>().notNull(),
    /** The entry that replaced it, and the key of the decision that did, where those are known. */
    successor: integer(),
    successorKey: text(),
  },
  (table) => [index("replaced_entry").on(table.entry)],
);

/** What speaks against a decision at HEAD: a conflict that was committed, or that its code is gone. */
export const doubts = sqliteTable(
  "doubts",
  {
    entry: integer().notNull(),
    key: text().notNull(),
    kind: text().$type<NeedsReview["kind"]>().notNull(),
    path: text().notNull(),
    line: integer(),
    option: text(),
    sha: text(),
    /** A JSON list of the fingerprints by which a verdict may cover it. The first is its own. */
    prints: text().notNull(),
    /** Whether no verdict does. */
    open: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [index("doubts_entry").on(table.entry)],
);

/** The commit that an entry's `doubts` are about. */
const judged = sqliteTable("judged", {
  entry: integer().primaryKey(),
  tip: text().notNull(),
  /** Whether all commits since its own were looked at, or only the recent ones. Null if none were. */
  thorough: integer({ mode: "boolean" }),
});

/** The entries that wait to be added to the guard file. */
const unguarded = sqliteTable("unguarded", { entry: integer().primaryKey() });

export const NO_ENTRY = 0;
export const HAS_STORED = -1;

/** The commits that HEAD reaches. No message is kept. */
export const commits = sqliteTable(
  "commits",
  {
    /** Greater for a later commit. As the key, it keeps the commits that are read together on the same pages. */
    seq: integer().primaryKey(),
    sha: text().notNull(),
    authored: text().notNull(),
    author: text().notNull(),
    email: text().notNull(),
    merge: integer({ mode: "boolean" }).notNull(),
    pr: integer(),
    /** A hash of the title, by which a host's `Revert "…"` finds it. */
    title: integer().notNull(),
    /** Whether its diff was searched for added history lines. */
    scanned: integer({ mode: "boolean" }).notNull(),
    /** Whether an entry of it was forgotten, other than one item of a squash. Nothing is then taken from it. */
    forgotten: integer({ mode: "boolean" }).notNull(),
    /** The `versions` row of the entry made from this commit, `NO_ENTRY` or `HAS_STORED`. */
    version: integer(),
    /** Whether it waits to be read. One that a search found may have an entry already, made without its diff. */
    unread: integer({ mode: "boolean" }).notNull(),
  },
  (table) => [
    uniqueIndex("commits_sha").on(table.sha),
    index("commits_pr").on(table.pr).where(sql`pr is not null`),
    index("commits_title").on(table.title),
    index("commits_unread").on(table.unread),
  ],
);

/** What a commit says that it reverts: `sha:…`, `pr:…` or `title:…`. */
export const reversals = sqliteTable("reversals", { sha: text().notNull(), ref: text().notNull() });

export type MentionKind = "trailer" | "text" | "added";

/** An id in a commit's `Context-Id` line, elsewhere in its message, or in a history line that it added. */
export const mentions = sqliteTable(
  "mentions",
  { key: text().notNull(), sha: text().notNull(), kind: text().$type<MentionKind>().notNull() },
  (table) => [index("mentions_key").on(table.key), index("mentions_sha").on(table.sha)],
);

/** The words that were indexed, by which an unfinished or mistyped one finds its stem. */
export const words = sqliteTable("words", { word: text().primaryKey(), stem: text().notNull() });

/** An entry's tokens, for ranking: a line for each of `TEXT_FIELDS`, with a space on both sides of every token. */
const tokens = sqliteTable("tokens", { id: integer().primaryKey(), text: text().notNull() });

/** For a stored entry whose diff was read, the hashes of the lines that each of its decisions brought. */
const decidedLines = sqliteTable("decided_lines", { entry: integer().primaryKey(), json: text().notNull() });

/** What was worked out from a version whose file is `AWAY`, as JSON. */
const setAside = sqliteTable("set_aside", { version: integer().primaryKey(), rows: text().notNull() });

/** For an entry that was embedded, a sketch of each of its vectors. */
const sketches = sqliteTable("sketches", { entry: integer().primaryKey(), data: blob().notNull() });

/** One row, which says what the sketches were made from. */
const sketched = sqliteTable("sketched", {
  generation: text().notNull(),
  centre: text().notNull(),
  centred: integer().notNull(),
  stamp: text().notNull(),
});

export const TABLES = [
  meta,
  sources,
  versions,
  places,
  unreadable,
  entries,
  paths,
  claims,
  links,
  replaced,
  doubts,
  judged,
  unguarded,
  commits,
  reversals,
  mentions,
  words,
  tokens,
  decidedLines,
  setAside,
  sketches,
  sketched,
];

/** Filled when an answer first needs them. */
export const LATE_TABLES = [doubts, judged, decidedLines];

/** The columns of the FTS5 table `entry_text`. */
export const TEXT_FIELDS = ["summary", "titles", "reasons", "paths", "other"] as const;
export type EntryText = Record<(typeof TEXT_FIELDS)[number], string>;
