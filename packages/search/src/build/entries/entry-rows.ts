import { hasCause, hasReason, type NormalEntry, supersededRefs } from "@whytrail/history";
import { decisionWeight } from "../../brief/weight.ts";
import type { Db } from "../../db/open.ts";
import { type LinkKind, TEXT_FIELDS } from "../../db/schema.ts";
import { backwards } from "../../query/references.ts";
import { isFixOrFeature } from "../../text/change-kind.ts";
import { createTokeniser } from "../../text/tokens.ts";
import type { FoundEntry } from "../../types.ts";
import { entryText, entryType, globPattern, listedPaths } from "./entry-text.ts";

/** The columns of `entries` that depend on a version's text alone. */
const COLUMNS = [
  "created",
  "branch",
  "type",
  "decisions",
  "bugs",
  "reasons",
  "weight",
  "fixOrFeature",
  "stated",
  "trusted",
  "adr",
  "standalone",
  "shelved",
] as const;
const FIELD_BREAK = "\n ";

/** All that the index works out from one version of an entry. */
interface EntryRows {
  columns: Record<(typeof COLUMNS)[number], string | number | null>;
  paths: string[];
  claims: [kind: LinkKind, ref: string][];
  tokens: string;
}

export interface EntryWriter {
  add(key: string, version: number, origin: FoundEntry["origin"]): void;
  /** Keeps an entry's rows for when its file comes back with its branch. Call before `remove`. */
  setAside(id: number): void;
  remove(id: number): void;
}

/** In plain SQL, since drizzle takes as long to fill in a statement as SQLite takes to run it. */
export function entryWriter({ $client: client }: Db): EntryWriter {
  const stored = client.prepare<[number], string>("select json from versions where id = ?").pluck();
  const kept = client.prepare<[number], string>("select rows from set_aside where version = ?").pluck();
  const unkeep = client.prepare("delete from set_aside where version = ?");
  const keep = client.prepare(`insert into set_aside (version, rows) select version, json_object(
      'columns', json_object(${COLUMNS.map((name) => `'${name}', ${name}`).join(", ")}),
      'paths', json((select json_group_array(path) from paths where entry = entries.id)),
      'claims', json((select json_group_array(json_array(kind, ref)) from claims where entry = entries.id)),
      'tokens', (select text from tokens where tokens.id = entries.id))
    from entries where id = ?`);
  const insertEntry = client.prepare(`insert into entries
    (key, backwards, version, origin, ${COLUMNS.join(", ")}, time, day, seq, status)
    values (?, ?, ?, ?, ${COLUMNS.map(() => "?").join(", ")}, 0, '', 0, 'active')`);
  const insertPath = client.prepare("insert into paths (entry, path, pattern) values (?, ?, ?)");
  const insertClaim = client.prepare("insert into claims (entry, kind, ref) values (?, ?, ?)");
  const insertWord = client.prepare("insert or ignore into words (word, stem) values (?, ?)");
  const insertText = client.prepare(
    "insert into entry_text(rowid, summary, titles, reasons, paths, other) values (?, ?, ?, ?, ?, ?)",
  );
  const insertTokens = client.prepare("insert into tokens (id, text) values (?, ?)");
  const awaitGuard = client.prepare("insert or ignore into unguarded values (?)");
  const deletions = [
    "tokens where id",
    "entries where id",
    "paths where entry",
    "decided_lines where entry",
    "claims where entry",
    "doubts where entry",
    "judged where entry",
    "sketches where entry",
    "entry_text where rowid",
  ].map((rows) => client.prepare(`delete from ${rows} = ?`));
  const tokenise = createTokeniser((word, stem) => insertWord.run(word, stem));
  return {
    add(key, version, origin) {
      const json = kept.get(version);
      if (json) unkeep.run(version);
      const { columns, paths, claims, tokens }: EntryRows = json
        ? JSON.parse(json)
        : rowsOf(JSON.parse(stored.get(version) ?? ""), origin, tokenise);
      const values = COLUMNS.map((name) => columns[name]);
      const { lastInsertRowid: entry } = insertEntry.run(key, backwards(key), version, origin, values);
      for (const path of paths) insertPath.run(entry, path, globPattern(path));
      for (const claim of claims) insertClaim.run(entry, claim);
      insertText.run(entry, tokens.split(FIELD_BREAK));
      insertTokens.run(entry, tokens);
      if (columns.decisions) awaitGuard.run(entry);
    },
    setAside: (id) => void keep.run(id),
    remove(id) {
      for (const deletion of deletions) deletion.run(id);
    },
  };
}

function rowsOf(
  record: NormalEntry,
  origin: FoundEntry["origin"],
  tokenise: (text: string) => string,
): EntryRows {
  const { created_at, git, decisions, bugs, recorded_by } = record.entry;
  const reasoned = decisions.filter(hasReason).length;
  const text = entryText(record);
  return {
    columns: {
      created: created_at,
      branch: git.branch,
      type: entryType(record),
      decisions: reasoned,
      bugs: bugs.length,
      reasons: reasoned + bugs.filter(hasCause).length,
      weight: decisions.reduce((most, one) => Math.max(most, decisionWeight(one)), 0),
      fixOrFeature: Number(isFixOrFeature(record.entry)),
      stated: git.commit_sha ?? null,
      trusted: Number(recorded_by === "whytrail" || origin === "git-log"),
      adr: Number(record.extras?.adr !== undefined),
      standalone: Number(record.entry.standalone !== undefined),
      shelved: Number(isShelved(record)),
    },
    paths: listedPaths(record),
    claims: claimedLinks(record).flatMap(([kind, refs]) =>
      refs.map((ref): [LinkKind, string] => [kind, ref.toLowerCase()]),
    ),
    tokens: ` ${TEXT_FIELDS.map((field) => tokenise(text[field])).join(FIELD_BREAK)}`,
  };
}

/** Whether it is an imported decision record whose own status says that it is not in force. */
function isShelved({ extras }: NormalEntry): boolean {
  const { status = "" } = (extras?.adr ?? {}) as { status?: string };
  return ["superseded", "deprecated", "rejected", "proposed"].includes(status);
}

function claimedLinks({ entry }: NormalEntry): [LinkKind, string[]][] {
  return [
    ["supersedes", supersededRefs(entry)],
    ["reverts", entry.reverts ?? []],
    ["squashes", entry.git.trailers["Context-Refs"]?.split(", ") ?? []],
  ];
}
