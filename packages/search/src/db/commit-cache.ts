import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Repo } from "@whytrail/git";
import { type Fingerprints, statePath } from "@whytrail/history";
import type { RedactOptions } from "@whytrail/redact";
import type Database from "better-sqlite3";
import { shortHash } from "../build/short-hash.ts";
import { causeCode, isDamage, openSqlite, removeIndex } from "./open.ts";
import { INDEX_VERSION } from "./schema.ts";
import {
  type Hiding,
  hasAll,
  hidesAsMuch,
  hiding,
  RULES_FILE,
  readRules,
  removeLaxerIndexes,
  siblingFolders,
} from "./worktree-rules.ts";

const TABLES = `
  create table if not exists rules (id integer primary key autoincrement, json text not null unique);
  create table if not exists commits (rules integer not null, sha text not null, depth text not null, json text not null);
  create unique index if not exists commits_key on commits (sha, rules, depth)`;

/** What an entry depends on besides its commit. The lists hold hashes. */
interface Rules {
  version: number;
  deny: string[];
  allow: string[];
  /** The tombstones whose sentences were left out. */
  unsaid: string[];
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
  readonly #repo: Repo;
  readonly #hiding: Hiding;
  readonly #path: string;
  readonly #rules: Rules;

  constructor(
    repo: Repo,
    redact: RedactOptions | undefined,
    forgotten: Iterable<string>,
    fingerprints: readonly Fingerprints[],
  ) {
    this.#repo = repo;
    this.#path = join(repo.commonDir, "whytrail", "commits.db");
    this.#hiding = hiding(redact, forgotten);
    const unsaid = fingerprints.map((prints) => shortHash(JSON.stringify(prints)));
    this.#rules = { version: INDEX_VERSION, deny: this.#hiding.deny, allow: this.#hiding.allow, unsaid };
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

  /** Writes nothing while another worktree hides more. */
  put(rows: readonly (CacheKey & { json: string })[]): void {
    if (rows.length === 0) return;
    this.#use("write", (db) => {
      // Read in the transaction: a worktree that tightens its rules later has its purge still to come.
      const others = siblingFolders(this.#repo).flatMap((folder) => readRules(folder) ?? []);
      if (!others.every((other) => hidesAsMuch(this.#hiding, other))) return;
      const own = JSON.stringify(this.#rules);
      db.prepare("insert or ignore into rules (json) values (?)").run(own);
      const rules = db.prepare("select id from rules where json = ?").pluck().get(own);
      const insert = db.prepare("insert or ignore into commits values (?, ?, ?, ?)");
      for (const { sha, depth, json } of rows) insert.run(rules, sha, depth, json);
    });
  }

  /**
   * Tells the other worktrees what this one hides, and erases all that was made by another version or under rules that
   * hide less. If there are tombstones, only the `allowed` commits stay, since one of another branch may be a copy.
   */
  purge(allowed: () => string[]): void {
    const folder = statePath(this.#repo);
    const before = readRules(folder) ?? hiding(undefined, []);
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, RULES_FILE), JSON.stringify(this.#hiding));
    } catch (error) {
      // The folder is read-only, or the disk is full.
      if (!causeCode(error)) throw error;
    }
    if (!hidesAsMuch(before, this.#hiding)) removeLaxerIndexes(this.#repo, this.#hiding);
    const own = this.#rules;
    const mayStay = ({ version, deny, allow, unsaid }: Rules): boolean =>
      version === own.version &&
      hasAll(deny, own.deny) &&
      hasAll(own.allow, allow) &&
      hasAll(unsaid, own.unsaid);
    const isDone = this.#use("write", (db) => {
      for (const { id, json } of db.prepare<[], { id: number; json: string }>("select * from rules").all()) {
        if (mayStay(JSON.parse(json))) continue;
        db.prepare("delete from commits where rules = ?").run(id);
        db.prepare("delete from rules where id = ?").run(id);
      }
      if (this.#hiding.forgotten.length === 0) return;
      db.prepare("delete from commits where sha not in (select value from json_each(?))").run(
        JSON.stringify(allowed()),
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
