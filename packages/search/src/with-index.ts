import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import type { Demand } from "./build/context.ts";
import { snapshotInputs } from "./build/inputs/snapshot.ts";
import { stampHead } from "./build/inputs/stamps.ts";
import { takeAskedCommits } from "./db/asked.ts";
import { withLock } from "./db/lock.ts";
import { causeCode, type Db, isDamage, openForReading, openForWriting, removeIndex } from "./db/open.ts";
import { type IndexState, readIndexState } from "./db/state.ts";
import { knownRepo } from "./known-repo.ts";
import { readerThreadScript } from "./reader-thread.ts";
import type { EntryQuery, IndexOptions } from "./types.ts";

/** A read of the index. It is synchronous, so it sees one state of it from start to end. */
export type Read<T> = (db: Db, state: IndexState) => T;

type Answer<T> = { value: T } | undefined;

/** One call of `withIndex`. */
interface Call<T> {
  repo: Repo;
  options: IndexOptions;
  read: Read<T>;
  demand: Demand;
  /** How many more times it may read the commits that its answer asks for. */
  retries: number;
}

const CANNOT_WRITE = /^(?:EACCES|EPERM|EROFS|ENOSPC|EEXIST|ENOTDIR|SQLITE_(?:READONLY|CANTOPEN|FULL|IOERR))/;
/** With `quick`, how many of the unread commits that an answer rests on are read for it. */
const MAX_ASKED_QUICKLY = 100;

/** By repository, the tip at which this process read a slice. One is enough: a server reads the rest in the background. */
const sliced = new Map<string, string>();
/** A page asks the same question several times, and git need not be searched for each. */
let lastSearched = "";

/**
 * Brings the index up to date and reads it. No connection outlives the call, so a server never holds a file that
 * was deleted or rebuilt. When nothing changed, no lock is taken and no process is started. With `partial`, the
 * commits that git finds for `query` are read first, and so are those that `read` asks for with `askForCommits`.
 */
export async function withIndex<T>(
  cwd: string,
  options: IndexOptions,
  read: Read<T>,
  query?: EntryQuery,
): Promise<T> {
  const repo = await knownRepo(cwd);
  const path = statePath(repo, "index.db");
  const { text, path: file, author, authorName, until, offset } = query ?? {};
  const question = [text, file, author, authorName, until, offset];
  const head = options.partial ? stampHead(repo) : "";
  const searched = JSON.stringify([repo.root, head, question]);
  const demand: Demand = {
    pace: !options.partial ? "all" : options.quick || sliced.get(repo.root) === head ? "none" : "slice",
    query:
      options.partial && !options.quick && question.some(Boolean) && searched !== lastSearched
        ? query
        : undefined,
    shas: [],
    threadScript: readerThreadScript(),
  };
  const call: Call<T> = { repo, options, read, demand, retries: 1 };
  const [isSlicing, isSearching] = [demand.pace === "slice", demand.query !== undefined];
  const onWait = (): void =>
    options.onProgress?.({ step: "Waiting for another update of the index", done: 0 });
  try {
    let answer = readIfCurrent(call, path);
    while (!answer) {
      answer = await withLock(statePath(repo, "index.lock"), () => updateAndRead(call, path), onWait);
      // The lock is freed between the slices of a long history, so that other calls get their turn.
      if (!answer && demand.pace === "all") await sleep(30);
    }
    if (isSlicing) sliced.set(repo.root, head);
    if (isSearching) lastSearched = searched;
    return answer.value;
  } catch (error) {
    if (!CANNOT_WRITE.test(causeCode(error))) throw error;
    options.onProgress?.({ step: "The index cannot be written, so it is built in memory", done: 0 });
    // Nothing is kept, so a part of the history is all that is worth reading for a caller that takes one.
    if (options.partial && !options.quick) Object.assign(demand, { pace: "glance", query });
    return await readFromMemory(call);
  } finally {
    await demand.reader?.close();
  }
}

/** Whether the index holds all that the call is known to need. */
function isEnough({ pace, query, shas }: Demand, { unread }: IndexState): boolean {
  return unread === 0 || (pace === "none" && !query && shas.length === 0);
}

/** Undefined when more commits must be read first. */
function tryAnswer<T>(call: Call<T>, db: Db, state: IndexState): Answer<T> {
  if (!isEnough(call.demand, state)) return undefined;
  const value = call.read(db, state);
  const asked = state.unread > 0 && call.retries > 0 ? takeAskedCommits(db) : [];
  if (asked.length === 0) return { value };
  call.retries--;
  call.demand.shas = call.options.quick ? asked.slice(0, MAX_ASKED_QUICKLY) : asked;
  return undefined;
}

/**
 * Builds the index in memory for one read, when the git directory is read-only (as in an agent's sandbox) or the
 * disk is full. Slower, with the same answer.
 */
async function readFromMemory<T>(call: Call<T>): Promise<T> {
  const db = openForWriting(":memory:");
  try {
    for (;;) {
      const state = await currentState(call, db, true);
      if (!state) throw new UserError("The settings changed while the history was being read. Try again.");
      const answer = tryAnswer(call, db, state);
      if (answer) return answer.value;
    }
  } finally {
    db.$client.close();
  }
}

function readIfCurrent<T>(call: Call<T>, path: string): Answer<T> {
  if (!existsSync(path)) return undefined;
  let db: Db | undefined;
  try {
    db = openForReading(path);
    db.$client.exec("begin");
    const state = readIndexState(db);
    const isCurrent =
      state && isEnough(call.demand, state) && state.signature === snapshotInputs(call.repo, state).signature;
    return isCurrent ? tryAnswer(call, db, state) : undefined;
  } catch (error) {
    // The index is damaged or being rebuilt. The caller then takes the lock, and deals with either.
    if (isDamage(error) || causeCode(error).startsWith("SQLITE_")) return undefined;
    throw error;
  } finally {
    db?.$client.close();
  }
}

async function updateAndRead<T>(call: Call<T>, path: string): Promise<Answer<T>> {
  for (let isNew = !existsSync(path); ; isNew = true) {
    if (isNew) removeIndex(path);
    let db: Db | undefined;
    try {
      db = openForWriting(path);
      const state = await currentState(call, db, isNew);
      if (state) return tryAnswer(call, db, state);
    } catch (error) {
      if (isNew || !isDamage(error)) throw error;
    } finally {
      db?.$client.close();
    }
  }
}

/** Undefined when the index must be built anew. */
async function currentState<T>(
  { repo, options, demand }: Call<T>,
  db: Db,
  isNew: boolean,
): Promise<IndexState | undefined> {
  const known = readIndexState(db);
  if (!known && !isNew) return undefined;
  const seen = snapshotInputs(repo, known);
  // Whoever held the lock may have done the work.
  if (known?.signature === seen.signature && isEnough(demand, known)) return known;
  // Extraction and the redactor are loaded only when there is something to index.
  const { syncIndex } = await import("./build/update.ts");
  const state = await syncIndex(repo, db, known, seen, options, demand);
  if (state && demand.pace !== "all") Object.assign(demand, { pace: "none", query: undefined, shas: [] });
  return state;
}
