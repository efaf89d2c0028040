import { hasCause, hasReason, type NormalEntry } from "@whytrail/history";
import { desc, eq, sql } from "drizzle-orm";
import { placeholders } from "../../db/placeholders.ts";
import {
  AWAY,
  claims,
  entries,
  type LinkKind,
  paths,
  places,
  sources,
  TEXT_FIELDS,
  tokens,
  versions,
  words,
} from "../../db/schema.ts";
import { backwards } from "../../query/references.ts";
import { isFixOrFeature } from "../../text/change-kind.ts";
import { createTokeniser } from "../../text/tokens.ts";
import type { FoundEntry } from "../../types.ts";
import type { Build } from "../context.ts";
import { entryText, entryType, globPattern, listedPaths } from "./entry-text.ts";

/** For each entry whose lines were added or removed, indexes its latest revision, or drops it if none is left. */
export async function indexLatestVersions(build: Build): Promise<void> {
  const { db, touched } = build;
  const byKey = sql.placeholder("key");
  const byId = sql.placeholder("id");
  const candidates = db
    .select({ id: versions.id, origin: sources.origin, stamp: sources.stamp })
    .from(versions)
    .leftJoin(places, eq(places.version, versions.id))
    .leftJoin(sources, eq(sources.id, places.source))
    .where(eq(versions.key, byKey))
    // A line that is both stored and pending counts as "history", which sorts first.
    .orderBy(desc(versions.revised), desc(versions.hash), sources.origin)
    .prepare();
  const current = db
    .select({ id: entries.id, version: entries.version, origin: entries.origin, sha: entries.sha })
    .from(entries)
    .where(eq(entries.key, byKey))
    .prepare();
  const dropVersion = db.delete(versions).where(eq(versions.id, byId)).prepare();
  const { add, remove } = entryWriter(build);
  let done = 0;
  for (const key of touched) {
    const found = candidates.all({ key });
    for (const { id, origin } of found) if (origin === null) dropVersion.run({ id });
    const latest = found.find(({ origin, stamp }) => origin !== null && stamp !== AWAY);
    const known = current.get({ key });
    if (known?.version !== latest?.id || known?.origin !== latest?.origin) {
      if (known) remove(known.id);
      if (known?.sha && known.origin !== "git-log") build.relinked.add(known.sha);
      if (latest?.origin) add(key, latest.id, latest.origin);
      build.unlinked.add(key);
    }
    if (++done % 256 === 0) await build.progress("Indexing entries", done, touched.size);
  }
  touched.clear();
}

interface EntryWriter {
  add(key: string, version: number, origin: FoundEntry["origin"]): void;
  remove(id: number): void;
}

function entryWriter({ db }: Build): EntryWriter {
  const byId = sql.placeholder("id");
  const stored = db.select({ json: versions.json }).from(versions).where(eq(versions.id, byId)).prepare();
  const columns = placeholders(
    "key",
    "backwards",
    "version",
    "origin",
    "created",
    "branch",
    "type",
    "decisions",
    "bugs",
    "reasons",
    "fixOrFeature",
    "stated",
    "trusted",
    "adr",
    "shelved",
  );
  const insertEntry = db
    .insert(entries)
    .values({ ...columns, time: 0, day: "", seq: 0, status: "active" })
    .prepare();
  const insertPath = db
    .insert(paths)
    .values(placeholders("entry", "path", "pattern"))
    .prepare();
  const insertClaim = db
    .insert(claims)
    .values(placeholders("entry", "kind", "ref"))
    .prepare();
  const insertWord = db.insert(words).values(placeholders("word", "stem")).onConflictDoNothing().prepare();
  const insertText = db.$client.prepare(
    "insert into entry_text(rowid, summary, titles, reasons, paths, other) values (?, ?, ?, ?, ?, ?)",
  );
  const insertTokens = db.insert(tokens).values(placeholders("id", "text")).prepare();
  const deletions = [
    db.delete(tokens).where(eq(tokens.id, byId)).prepare(),
    db.delete(entries).where(eq(entries.id, byId)).prepare(),
    db.delete(paths).where(eq(paths.entry, byId)).prepare(),
    db.delete(claims).where(eq(claims.entry, byId)).prepare(),
    db.$client.prepare("delete from entry_text where rowid = @id"),
  ];
  const tokenise = createTokeniser((word, stem) => insertWord.run({ word, stem }));
  return {
    add(key, version, origin) {
      const record: NormalEntry = JSON.parse(stored.get({ id: version })?.json ?? "");
      const { created_at, git, decisions, bugs, recorded_by } = record.entry;
      const reasoned = decisions.filter(hasReason).length;
      const { lastInsertRowid: entry } = insertEntry.run({
        key,
        backwards: backwards(key),
        version,
        origin,
        created: created_at,
        branch: git.branch,
        type: entryType(record),
        decisions: reasoned,
        bugs: bugs.length,
        reasons: reasoned + bugs.filter(hasCause).length,
        fixOrFeature: isFixOrFeature(record.entry),
        stated: git.commit_sha ?? null,
        trusted: recorded_by === "whytrail" || origin === "git-log",
        adr: record.extras?.adr !== undefined,
        shelved: isShelved(record),
      });
      for (const path of listedPaths(record)) insertPath.run({ entry, path, pattern: globPattern(path) });
      for (const [kind, refs] of claimedLinks(record)) {
        for (const ref of refs) insertClaim.run({ entry, kind, ref: ref.toLowerCase() });
      }
      const text = entryText(record);
      const fields = TEXT_FIELDS.map((field) => tokenise(text[field]));
      insertText.run(entry, ...fields);
      insertTokens.run({ id: entry, text: ` ${fields.join("\n ")}` });
    },
    remove(id) {
      for (const deletion of deletions) deletion.run({ id });
    },
  };
}

/** Whether it is an imported decision record whose own status says that it is not in force. */
function isShelved({ extras }: NormalEntry): boolean {
  const { status = "" } = (extras?.adr ?? {}) as { status?: string };
  return ["superseded", "deprecated", "rejected", "proposed"].includes(status);
}

function claimedLinks({ entry }: NormalEntry): [LinkKind, string[]][] {
  return [
    ["supersedes", entry.supersedes ?? []],
    ["reverts", entry.reverts ?? []],
    ["squashes", entry.git.trailers["Context-Refs"]?.split(", ") ?? []],
  ];
}
