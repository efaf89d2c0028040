import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { listIfPresent, UserError } from "@whytrail/system";
import type Database from "better-sqlite3";
import { shortHash } from "../build/short-hash.ts";
import { causeCode, isDamage, openSqlite, removeIndex } from "../db/open.ts";
import {
  type Hiding,
  hidesAsMuch,
  hiding,
  parseHiding,
  readRules,
  siblingFolders,
} from "../db/worktree-rules.ts";
import { meaningPath } from "./switch.ts";
import { packVector, unpackVector, type Vector } from "./vector.ts";

const TABLES = `
  create table if not exists about (generation text not null, hiding text not null);
  create table if not exists vectors (id integer primary key, text text not null unique, vector blob not null)`;

/** Vectors cannot be read or written. It has no code, so that it is never taken for damage to the index. */
export class VectorsUnusable extends UserError {}

/** They were damaged, and have been removed. */
export class VectorsLost extends VectorsUnusable {}

export const storePath = (repo: Repo, modelId: string): string =>
  meaningPath(repo, `vectors-${shortHash(modelId)}.db`);

/** The stores of all the models that were used here. */
export const storePaths = (repo: Repo): string[] =>
  listIfPresent(meaningPath(repo))
    .filter((name) => /^vectors-\w+\.db$/.test(name))
    .map((name) => meaningPath(repo, name));

export const ownHiding = (repo: Repo): Hiding => readRules(statePath(repo)) ?? hiding(undefined, []);

/** A worktree that hides less than another adds no vector, or what the other erased would come back. */
export function whyNotWritable(repo: Repo): string | undefined {
  const own = ownHiding(repo);
  return siblingFolders(repo).every((folder) => hidesAsMuch(own, readRules(folder) ?? own))
    ? undefined
    : "Nothing new is embedded here while another worktree denies or has forgotten more. Merge its branch.";
}

/**
 * One model's vectors, by the hash of their redacted text, for all worktrees and branches. There is no write-ahead
 * log, which a read-only folder could not open.
 */
export class VectorStore {
  readonly #path: string;
  readonly #db: Database.Database;
  /** Changes when an id may have come to mean another vector, or none. */
  readonly generation: string;
  /** What all that wrote here hid. */
  readonly hiding: Hiding;

  private constructor(path: string, db: Database.Database, generation: string, hidden: Hiding) {
    this.#path = path;
    this.#db = db;
    this.generation = generation;
    this.hiding = hidden;
  }

  /** Sees one state of the store until it is closed. Undefined if nothing was stored yet. */
  static read(path: string): VectorStore | undefined {
    return existsSync(path) ? VectorStore.#open(path) : undefined;
  }

  /** Runs `work` in one transaction, for a writer that hides `own`. */
  static write<T>(path: string, own: Hiding, work: (store: VectorStore) => T): T {
    const store = VectorStore.#open(path, own) as VectorStore;
    try {
      const value = work(store);
      store.#try((db) => db.exec("commit"));
      return value;
    } finally {
      store.close();
    }
  }

  static #open(path: string, writer?: Hiding): VectorStore | undefined {
    let db: Database.Database | undefined;
    try {
      db = openSqlite(path, { fileMustExist: !writer });
      if (writer) {
        db.exec(`pragma secure_delete = on; pragma synchronous = normal; begin immediate; ${TABLES}`);
        db.prepare("insert into about select ?, ? where not exists (select 1 from about)").run(
          randomUUID(),
          JSON.stringify(writer),
        );
      } else if (db.exec("begin").pragma("page_count", { simple: true }) === 0) return void db.close();
      const about = db.prepare<[], { generation: string; hiding: string }>("select * from about").get();
      return new VectorStore(path, db, about?.generation ?? "", parseHiding(about?.hiding ?? ""));
    } catch (error) {
      db?.close();
      throw explain(path, error);
    }
  }

  close(): void {
    this.#db.close();
  }

  /** By text, the ids of those that it holds. */
  idsOf(texts: Iterable<string>): Map<string, number> {
    return this.#try((db) => {
      const find = db.prepare<[string], number>("select id from vectors where text = ?").pluck();
      const ids = new Map<string, number>();
      for (const text of texts) {
        const id = find.get(shortHash(text));
        if (id !== undefined) ids.set(text, id);
      }
      return ids;
    });
  }

  /** In the order of `ids`. */
  vectors(ids: readonly number[]): Vector[] {
    return this.#try((db) => {
      // One blob, since making a Buffer takes longer than finding a row.
      const all = db
        .prepare<[string], Buffer | null>(`select cast(group_concat(vector, '' order by wanted.key) as blob)
          from json_each(?) wanted cross join vectors on vectors.id = wanted.value`)
        .pluck()
        .get(JSON.stringify(ids));
      const size = (all?.length ?? 0) / ids.length;
      return ids.map((_, at) => {
        const vector =
          all && Number.isInteger(size) && unpackVector(all.subarray(at * size, (at + 1) * size));
        if (!vector) throw new SyntaxError("A vector is damaged.");
        return vector;
      });
    });
  }

  /** The ids of the first vectors that were stored. */
  firstIds(count: number): number[] {
    return this.#try((db) =>
      db.prepare<[number], number>("select id from vectors order by id limit ?").pluck().all(count),
    );
  }

  add(vectors: ReadonlyMap<string, Float32Array>, { deny, allow, forgotten }: Hiding): void {
    if (vectors.size === 0) return;
    const before = this.hiding;
    const byAll: Hiding = {
      deny: before.deny.filter((one) => deny.includes(one)),
      allow: [...new Set([...before.allow, ...allow])],
      forgotten: before.forgotten.filter((one) => forgotten.includes(one)),
    };
    this.#try((db) => {
      db.prepare("update about set hiding = ?").run(JSON.stringify(byAll));
      const insert = db.prepare("insert or ignore into vectors (text, vector) values (?, ?)");
      for (const [text, vector] of vectors) insert.run(shortHash(text), packVector(vector));
    });
  }

  /** Erases the vectors of all texts but those with these hashes, which were made under `own`. */
  keepOnly(hashes: readonly string[], own: Hiding): void {
    this.#try((db) => {
      const others = "delete from vectors where text not in (select value from json_each(?))";
      db.prepare(others).run(JSON.stringify(hashes));
      db.prepare("update about set generation = ?, hiding = ?").run(randomUUID(), JSON.stringify(own));
    });
  }

  #try<T>(work: (db: Database.Database) => T): T {
    try {
      return work(this.#db);
    } catch (error) {
      this.close();
      throw explain(this.#path, error);
    }
  }
}

/** A damaged store is removed, and is filled again as a new one is. */
function explain(path: string, error: unknown): unknown {
  const code = causeCode(error);
  if (!isDamage(error) || code.startsWith("SQLITE_CANTOPEN"))
    return code
      ? new VectorsUnusable(`The vectors in the git folder cannot be opened or written (${code}).`)
      : error;
  return removeStore(path)
    ? new VectorsLost("The stored vectors were damaged, so they are being made again.")
    : new VectorsUnusable(`The stored vectors are damaged. Delete ${path}.`);
}

/** False in a read-only folder. */
export function removeStore(path: string): boolean {
  try {
    removeIndex(path);
    return true;
  } catch {
    return false;
  }
}
