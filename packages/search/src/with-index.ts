import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { UserError } from "@whytrail/system";
import type { Demand, Owed } from "./build/context.ts";
import { type InputSnapshot, snapshotInputs } from "./build/inputs/snapshot.ts";
import { stampHead } from "./build/inputs/stamps.ts";
import { takeAskedCommits } from "./db/asked.ts";
import { shadowLateTables } from "./db/create.ts";
import { withLock } from "./db/lock.ts";
import { causeCode, type Db, isDamage, openForReading, openForWriting, removeIndex } from "./db/open.ts";
import { type IndexState, readIndexState } from "./db/state.ts";
import { knownRepo } from "./known-repo.ts";
import { readerThreadScript } from "./reader-thread.ts";
import { takeDue } from "./standing/due.ts";
import type { EntryQuery, IndexOptions } from "./types.ts";

/** A read of the index. It is synchronous, so it sees one state of it from start to end. */
export type Read<T> = (db: Db, state: IndexState) => T;

interface ReadOptions extends IndexOptions {
  /** For a read of guards: whether they must be brought up to date first. */
  lacksGuards?: Read<boolean>;
}

/** An index that is up to date with these inputs. */
interface Current {
  state: IndexState;
  seen: InputSnapshot;
}

type Answer<T> = { value: T } | undefined;

/** One call of `withIndex`. */
interface Call<T> {
  repo: Repo;
  options: ReadOptions;
  read: Read<T>;
  demand: Demand;
  /** How many more times it may read the commits that its answer asks for. */
  retries: number;
  /** What the last try at an answer waits for, and the revision of the index that it read. */
  owed?: (Owed & { revision: string }) | undefined;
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
 * The entries that it loads are held against HEAD, if they have not been yet.
 */
export async function withIndex<T>(
  cwd: string,
  options: ReadOptions,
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
    const answer = call.owed && (await readWithoutWriting(call, path));
    if (answer) return answer.value;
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

/** Undefined when more commits must be read first, or something is `owed`. */
function tryAnswer<T>(call: Call<T>, db: Db, state: IndexState, hasGuards = false): Answer<T> {
  call.owed = undefined;
  if (!isEnough(call.demand, state)) return undefined;
  const { revision } = state;
  if (!hasGuards && call.options.lacksGuards?.(db, state)) {
    call.owed = { revision, guards: true, reviews: [] };
    return undefined;
  }
  const value = call.read(db, state);
  const reviews = takeDue(db, state.tip);
  const asked = state.unread > 0 && call.retries > 0 ? takeAskedCommits(db) : [];
  if (asked.length > 0) {
    call.retries--;
    call.demand.shas = call.options.quick ? asked.slice(0, MAX_ASKED_QUICKLY) : asked;
  } else if (reviews.length > 0) call.owed = { revision, guards: false, reviews };
  else return { value };
  return undefined;
}

/** As `tryAnswer`, and does what is owed. */
async function settleAndAnswer<T>(
  call: Call<T>,
  db: Db,
  { state, seen }: Current,
  canWrite: boolean,
): Promise<Answer<T>> {
  const { repo, options } = call;
  for (let hasGuards = false; ; ) {
    // Rows are numbered anew by an update.
    if (call.owed?.revision === state.revision) {
      const { settle } = await import("./build/update.ts");
      await settle({ repo, db, options, canWrite }, state, seen, call.owed);
      hasGuards ||= call.owed.guards;
    }
    const answer = tryAnswer(call, db, state, hasGuards);
    if (!call.owed) return answer;
  }
}

/** An index that is up to date is of use even where it cannot be written. What is owed is then done for this call alone. */
async function readWithoutWriting<T>(call: Call<T>, path: string): Promise<Answer<T>> {
  let db: Db | undefined;
  try {
    db = openForReading(path);
    shadowLateTables(db);
    db.$client.exec("begin");
    const state = readIndexState(db);
    const seen = snapshotInputs(call.repo, state);
    return state?.signature === seen.signature
      ? await settleAndAnswer(call, db, { state, seen }, false)
      : undefined;
  } catch (error) {
    if (isDamage(error) || causeCode(error).startsWith("SQLITE_")) return undefined;
    throw error;
  } finally {
    db?.$client.close();
  }
}

/**
 * Builds the index in memory for one read, when the git directory is read-only (as in an agent's sandbox) or the
 * disk is full. Slower, with the same answer.
 */
async function readFromMemory<T>(call: Call<T>): Promise<T> {
  const db = openForWriting(":memory:");
  try {
    for (;;) {
      const current = await currentState(call, db, true);
      if (!current) throw new UserError("The settings changed while the history was being read. Try again.");
      const answer = await settleAndAnswer(call, db, current, false);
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
      const current = await currentState(call, db, isNew);
      if (current) return await settleAndAnswer(call, db, current, true);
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
): Promise<Current | undefined> {
  const known = readIndexState(db);
  if (!known && !isNew) return undefined;
  const seen = snapshotInputs(repo, known);
  // Whoever held the lock may have done the work.
  if (known?.signature === seen.signature && isEnough(demand, known)) return { state: known, seen };
  // Extraction and the redactor are loaded only when there is something to index.
  const { syncIndex } = await import("./build/update.ts");
  const state = await syncIndex(repo, db, known, seen, options, demand);
  if (state && demand.pace !== "all") Object.assign(demand, { pace: "none", query: undefined, shas: [] });
  return state && { state, seen };
}
