import type { NormalEntry } from "@whytrail/history";
import { eq, sql } from "drizzle-orm";
import { places, sources, unreadable, versions } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import { shortHash } from "../short-hash.ts";
import { redactForIndex, safeId } from "./redact-entry.ts";

/** Older than any stored revision, since `import git` stores an entry under the id that its commit had already. */
const FROM_GIT = -1;

export interface VersionWriter {
  /** Stores a record, redacted, and returns its row. A forgotten one is not stored. */
  add(source: number, text: string, record: NormalEntry): number | undefined;
  /** Stores the entry made from a commit, which is redacted already, and returns its row. */
  addRedacted(source: number, key: string, json: string, hashPrefix?: string): number;
  /** Removes all that was read from a source. */
  clear(source: number): void;
  /** Says that a source's entries left with their file, or came back. */
  touch(source: number): void;
}

/** The only way by which an entry's text enters the index. */
export function versionWriter({ db, redactor, forgotten, touched }: Build): VersionWriter {
  const bySource = sql.placeholder("source");
  const client = db.$client;
  const find = client
    .prepare<[string, string], number>("select id from versions where key = ? and hash = ?")
    .pluck();
  const insert = client.prepare(
    "insert into versions (key, hash, revised, json, unfinished, completed) values (?, ?, ?, ?, ?, ?)",
  );
  const place = client.prepare("insert into places (source, version) values (?, ?)");
  const held = db
    .select({ key: versions.key })
    .from(places)
    .innerJoin(versions, eq(versions.id, places.version))
    .where(eq(places.source, bySource))
    .prepare();
  const unplace = db.delete(places).where(eq(places.source, bySource)).prepare();
  const unreport = db.delete(unreadable).where(eq(unreadable.source, bySource)).prepare();
  const touch = (source: number): void => {
    for (const { key } of held.all({ source })) touched.add(key);
  };
  return {
    add(source, text, record) {
      const key = safeId(record.entry.context_id, redactor).toLowerCase();
      if (forgotten.has(key)) return undefined;
      const hash = shortHash(text);
      let version = find.get(key, hash);
      if (version === undefined) {
        const revised = Date.parse(record.entry.revised_at ?? "") || 0;
        const json = JSON.stringify(redactForIndex(record, redactor));
        const [unfinished, completed] = record.entry.awaits_message ? [json, ""] : [null, null];
        version = Number(insert.run(key, hash, revised, json, unfinished, completed).lastInsertRowid);
      }
      place.run(source, version);
      touched.add(key);
      return version;
    },
    addRedacted(source, key, json, hashPrefix = "") {
      const hash = hashPrefix + shortHash(json);
      const version =
        find.get(key, hash) ?? Number(insert.run(key, hash, FROM_GIT, json, null, null).lastInsertRowid);
      place.run(source, version);
      touched.add(key);
      return version;
    },
    touch,
    clear(source) {
      touch(source);
      unplace.run({ source });
      unreport.run({ source });
    },
  };
}

/** The one source that stands for all pending entries, or for all of `git log`. */
export function specialSource({ db }: Build, origin: "pending" | "git-log"): typeof sources.$inferSelect {
  const row = { name: origin, folder: origin, origin, stamp: "", bytes: 0, lines: 0, digest: "" };
  return (
    db.select().from(sources).where(eq(sources.folder, origin)).get() ??
    db.insert(sources).values(row).returning().get()
  );
}
