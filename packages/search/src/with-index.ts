import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { snapshotInputs } from "./build/inputs/snapshot.ts";
import { withLock } from "./db/lock.ts";
import { causeCode, type Db, isDamage, openForReading, openForWriting, removeIndex } from "./db/open.ts";
import { type IndexState, readIndexState } from "./db/state.ts";
import { knownRepo } from "./known-repo.ts";
import type { IndexOptions } from "./types.ts";

/** A read of the index. It is synchronous, so it sees one state of it from start to end. */
export type Read<T> = (db: Db, state: IndexState) => T;

type Answer<T> = { value: T } | undefined;

const CANNOT_WRITE = /^(?:EACCES|EPERM|EROFS|ENOSPC|EEXIST|ENOTDIR|SQLITE_(?:READONLY|CANTOPEN|FULL|IOERR))/;

/**
 * Brings the index up to date and reads it. No connection outlives the call, so a server never holds a file that
 * was deleted or rebuilt. When nothing changed, no lock is taken and no process is started.
 */
export async function withIndex<T>(cwd: string, options: IndexOptions, read: Read<T>): Promise<T> {
  const repo = await knownRepo(cwd);
  const path = statePath(repo, "index.db");
  const onWait = (): void =>
    options.onProgress?.({ step: "Waiting for another update of the index", done: 0 });
  try {
    for (let answer = readIfCurrent(repo, path, options, read); ; await sleep(30)) {
      // The lock is freed between the slices of a long `git log`, so that other calls get their turn.
      answer ??= await withLock(
        statePath(repo, "index.lock"),
        () => updateAndRead(repo, path, options, read),
        onWait,
      );
      if (answer) return answer.value;
    }
  } catch (error) {
    if (!CANNOT_WRITE.test(causeCode(error))) throw error;
    options.onProgress?.({ step: "The index cannot be written, so it is built in memory", done: 0 });
    return readFromMemory(repo, options, read);
  }
}

/**
 * Builds the index in memory for one read, when the git directory is read-only (as in an agent's sandbox) or the
 * disk is full. Slower, with the same answer.
 */
async function readFromMemory<T>(repo: Repo, options: IndexOptions, read: Read<T>): Promise<T> {
  const db = openForWriting(":memory:");
  try {
    for (;;) {
      const state = await currentState(repo, db, true, options);
      if (!state) throw new UserError("The settings changed while the history was being read. Try again.");
      if (state.unread === 0 || options.partial) return read(db, state);
    }
  } finally {
    db.$client.close();
  }
}

function readIfCurrent<T>(repo: Repo, path: string, options: IndexOptions, read: Read<T>): Answer<T> {
  if (!existsSync(path)) return undefined;
  let db: Db | undefined;
  try {
    db = openForReading(path);
    db.$client.exec("begin");
    const state = readIndexState(db);
    const isCurrent =
      state &&
      (state.unread === 0 || options.partial) &&
      state.signature === snapshotInputs(repo, state).signature;
    return isCurrent ? { value: read(db, state) } : undefined;
  } catch (error) {
    // The index is damaged or being rebuilt. The caller then takes the lock, and deals with either.
    if (isDamage(error) || causeCode(error).startsWith("SQLITE_")) return undefined;
    throw error;
  } finally {
    db?.$client.close();
  }
}

async function updateAndRead<T>(
  repo: Repo,
  path: string,
  options: IndexOptions,
  read: Read<T>,
): Promise<Answer<T>> {
  for (let isNew = !existsSync(path); ; isNew = true) {
    if (isNew) removeIndex(path);
    let db: Db | undefined;
    try {
      db = openForWriting(path);
      const state = await currentState(repo, db, isNew, options);
      if (state) return state.unread === 0 || options.partial ? { value: read(db, state) } : undefined;
    } catch (error) {
      if (isNew || !isDamage(error)) throw error;
    } finally {
      db?.$client.close();
    }
  }
}

/** Undefined when the index must be built anew. */
async function currentState(
  repo: Repo,
  db: Db,
  isNew: boolean,
  options: IndexOptions,
): Promise<IndexState | undefined> {
  const known = readIndexState(db);
  if (!known && !isNew) return undefined;
  const seen = snapshotInputs(repo, known);
  // Whoever held the lock may have done the work.
  if (known?.signature === seen.signature && (known.unread === 0 || options.partial)) return known;
  // Extraction and the redactor are loaded only when there is something to index.
  const { syncIndex } = await import("./build/update.ts");
  return syncIndex(repo, db, known, seen, options);
}
