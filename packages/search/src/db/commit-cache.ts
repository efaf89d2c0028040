import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { RedactOptions } from "@whytrail/redact";
import type Database from "better-sqlite3";
import { shortHash } from "../build/short-hash.ts";
import { causeCode, isDamage, openSqlite, removeIndex } from "./open.ts";
import { INDEX_VERSION } from "./schema.ts";

const TABLES = `
  create table if not exists rules (id integer primary key autoincrement, json text not null unique);
  create table if not exists commits (rules integer not null, sha text not null, depth text not null, json text not null);
  create unique index if not exists commits_key on commits (sha, rules, depth)`;

/** What an entry depends on besides its commit. The lists hold hashes. */
interface Rules {
  version: number;
  deny: string[];
  allow: string[];
}

export interface CacheKey {
  sha: string;
  depth: string;
}

/**
 * The redacted entry made from each commit, for all worktrees and branches. It only saves work, so when it is busy,
 * damaged or cannot be written, the commits are read from git again.
 */
export class CommitCache {
  readonly #path: string;
  readonly #rules: Rules;

  constructor(path: string, redact: RedactOptions | undefined) {
    const hashes = (list: readonly unknown[] = []): string[] =>
      list.map((item) => shortHash(String(item))).sort();
    this.#path = path;
    this.#rules = { version: INDEX_VERSION, deny: hashes(redact?.deny), allow: hashes(redact?.allow) };
  }

  /** By SHA, those of `keys` that it holds. */
  get(keys: readonly CacheKey[]): Map<string, string> {
    const found = new Map<string, string>();
    this.#use("read", (db) => {
      const rules = db
        .prepare("select id from rules where json = ?")
        .pluck()
        .get(JSON.stringify(this.#rules));
      const find = db
        .prepare<unknown[], string>("select json from commits where sha = ? and rules = ? and depth = ?")
        .pluck();
      for (const { sha, depth } of rules === undefined ? [] : keys) {
        const json = find.get(sha, rules, depth);
        if (json !== undefined) found.set(sha, json);
      }
    });
    return found;
  }

  put(rows: readonly (CacheKey & { json: string })[]): void {
    if (rows.length === 0) return;
    this.#use("write", (db) => {
      const own = JSON.stringify(this.#rules);
      db.prepare("insert or ignore into rules (json) values (?)").run(own);
      const rules = db.prepare("select id from rules where json = ?").pluck().get(own);
      const insert = db.prepare("insert or ignore into commits values (?, ?, ?, ?)");
      for (const { sha, depth, json } of rows) insert.run(rules, sha, depth, json);
    });
  }

  /** Erases the forgotten commits, and all that was made by another version or under rules that hide less. */
  purge(forgotten: readonly string[]): void {
    const own = this.#rules;
    const hidesAsMuch = ({ version, deny, allow }: Rules): boolean =>
      version === own.version &&
      own.deny.every((item) => deny.includes(item)) &&
      allow.every((item) => own.allow.includes(item));
    const isDone = this.#use("write", (db) => {
      for (const { id, json } of db.prepare<[], { id: number; json: string }>("select * from rules").all()) {
        if (hidesAsMuch(JSON.parse(json))) continue;
        db.prepare("delete from commits where rules = ?").run(id);
        db.prepare("delete from rules where id = ?").run(id);
      }
      db.prepare("delete from commits where sha in (select value from json_each(?))").run(
        JSON.stringify(forgotten),
      );
    });
    if (!isDone) this.#remove();
  }

  /** False if it failed. There is no write-ahead log, which a read-only folder could not open. */
  #use(mode: "read" | "write", work: (db: Database.Database) => void): boolean {
    let db: Database.Database | undefined;
    try {
      mkdirSync(dirname(this.#path), { recursive: true });
      db = openSqlite(this.#path);
      db.exec("pragma secure_delete = on; pragma synchronous = normal");
      db.exec(`begin ${mode === "write" ? "immediate" : ""}; ${TABLES}`);
      work(db);
      db.exec("commit").close();
      return true;
    } catch (error) {
      db?.close();
      if (isDamage(error)) this.#remove();
      else if (!causeCode(error)) throw error;
      return false;
    }
  }

  #remove(): void {
    try {
      removeIndex(this.#path);
    } catch {
      // The folder is read-only.
    }
  }
}
