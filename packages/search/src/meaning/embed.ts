import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { statePath } from "@whytrail/history";
import { withLock } from "../db/lock.ts";
import { type Db, openForReading } from "../db/open.ts";
import { readIndexState } from "../db/state.ts";
import type { IndexOptions } from "../types.ts";
import { withIndex } from "../with-index.ts";
import { readSketched } from "./matrix.ts";
import { embedText } from "./model.ts";
import { sketchOf } from "./sketch.ts";
import { ownHiding, storePath, VectorStore, VectorsLost, VectorsUnusable, whyNotWritable } from "./store.ts";
import { isStillOn, type MeaningSwitch, UNWRITABLE } from "./switch.ts";
import { textsOf } from "./texts.ts";
import { toFloats, type Vector } from "./vector.ts";

/** How many entries are looked at in one step. Those whose vectors are stored already cost little. */
const STEP_ENTRIES = 1000;
/** How many texts are embedded before they are saved: about two seconds' work. */
const STEP_TEXTS = 48;
/** The centre of this many vectors needs no renewing. */
const CENTRED = 256;

export interface Job {
  repo: Repo;
  on: MeaningSwitch;
  signal?: AbortSignal | undefined;
}

/** An entry that has no sketch. */
export interface Waiting {
  id: number;
  json: string;
  texts: string[];
}

type OnProgress = (done: number, total: number) => void;

const isStopped = ({ repo, on, signal }: Job): boolean => signal?.aborted || !isStillOn(repo, on);

const JSON_OF = "select json from entries cross join versions on versions.id = version where entries.id = ?";

export function withStore<T>({ repo, on }: Job, read: (store: VectorStore | undefined) => T): T {
  const store = VectorStore.read(storePath(repo, on.id));
  try {
    return read(store);
  } finally {
    store?.close();
  }
}

export const countEntries = (db: Db): number =>
  db.$client.prepare<[], number>("select count(*) from entries").pluck().get() ?? 0;

/** The rows of the entries without a sketch of this store, newest first. */
export function listWaiting(db: Db, store: VectorStore | undefined, limit = -1): number[] {
  const lacking = readSketched(db, store) ? "where id not in (select entry from sketches)" : "";
  return db.$client
    .prepare<[number], number>(`select id from entries ${lacking} order by time desc, seq desc limit ?`)
    .pluck()
    .all(limit);
}

export function loadWaiting(db: Db, ids: readonly number[]): Waiting[] {
  const stored = db.$client.prepare<[number], string>(JSON_OF).pluck();
  return ids.map((id) => {
    const json = stored.get(id) ?? "";
    return { id, json, texts: textsOf(JSON.parse(json)) };
  });
}

/** Embeds until every entry has its vectors, the switch changes or the signal comes. */
export async function embedHistory(job: Job, options: IndexOptions, onProgress?: OnProgress): Promise<void> {
  await embedWaiting(job, options, onProgress).catch((error) => {
    if (!(error instanceof VectorsLost)) throw error;
    return embedWaiting(job, options, onProgress);
  });
}

async function embedWaiting(job: Job, options: IndexOptions, onProgress?: OnProgress): Promise<void> {
  let queue = { key: "", ids: [] as number[], total: 0 };
  for (let ahead = STEP_ENTRIES; !isStopped(job); ) {
    const waiting = await withIndex(job.repo.root, options, (db, { revision }) =>
      withStore(job, (store) => {
        // No sketch would be kept, so the same entries would wait for ever.
        if (db.$client.memory) throw new VectorsUnusable(UNWRITABLE);
        // Listing takes a pass over all entries, so the list is kept while it holds.
        const key = `${revision} ${store?.generation} ${readSketched(db, store)?.centred}`;
        if (key !== queue.key || queue.ids.length === 0)
          queue = { key, ids: listWaiting(db, store), total: countEntries(db) };
        return loadWaiting(db, queue.ids.slice(0, ahead));
      }),
    );
    onProgress?.(queue.total - queue.ids.length, queue.total);
    if (waiting.length === 0) return;
    const refusal = whyNotWritable(job.repo);
    const skipped = await embedStep(job, waiting, refusal ? 0 : STEP_TEXTS);
    queue.ids = (refusal ? [] : skipped).concat(queue.ids.slice(waiting.length));
    // The vectors that were stored already are put to use first.
    if (refusal && queue.ids.length === 0) {
      if (
        await withIndex(job.repo.root, options, (db) =>
          withStore(job, (store) => listWaiting(db, store, 1)[0]),
        )
      )
        throw new VectorsUnusable(refusal);
    }
    ahead = skipped.length > 0 && !refusal ? 2 * STEP_TEXTS : STEP_ENTRIES;
  }
}

/** Gives sketches to `waiting`, and embeds about `maxTexts` texts for that at most. Returns the rows that it skipped. */
export async function embedStep(job: Job, waiting: readonly Waiting[], maxTexts: number): Promise<number[]> {
  const stored = withStore(job, (store) => store?.idsOf(waiting.flatMap(({ texts }) => texts)));
  const fresh = new Map<string, Float32Array>();
  const done: Waiting[] = [];
  const skipped: number[] = [];
  for (const entry of waiting) {
    const lacking = entry.texts.filter((text) => !stored?.has(text) && !fresh.has(text));
    if (lacking.length > 0 && (fresh.size >= maxTexts || isStopped(job))) {
      skipped.push(entry.id);
      continue;
    }
    for (const text of lacking) {
      fresh.set(text, await embedText(job, text));
    }
    done.push(entry);
  }
  if (done.length > 0 && isStillOn(job.repo, job.on))
    await withLock(statePath(job.repo, "index.lock"), async () => save(job, done, fresh));
  return skipped;
}

/** Only what the index still holds is saved: an entry may have been changed or forgotten meanwhile. */
function save({ repo, on }: Job, entries: Waiting[], fresh: Map<string, Float32Array>): void {
  const path = statePath(repo, "index.db");
  if (!existsSync(path)) return;
  const db = openForReading(path);
  try {
    if (!readIndexState(db)) return;
    db.$client.exec("pragma synchronous = normal; begin immediate");
    const json = db.$client.prepare<[number], string>(JSON_OF).pluck();
    const current = entries.filter((entry) => json.get(entry.id) === entry.json);
    const texts = new Set(current.flatMap((entry) => entry.texts));
    const own = ownHiding(repo);
    VectorStore.write(storePath(repo, on.id), own, (store) => {
      // Asked again in the transaction: a worktree that tightens its rules later has its erasing still to come.
      if (!whyNotWritable(repo)) store.add(new Map([...fresh].filter(([text]) => texts.has(text))), own);
      writeSketches(db, store, current, store.idsOf(texts));
    });
    db.$client.exec("commit");
  } finally {
    db.$client.close();
  }
}

function writeSketches(db: Db, store: VectorStore, entries: Waiting[], ids: Map<string, number>): void {
  if (ids.size === 0) return;
  const centre = centreFor(db, store);
  const vectors = store.vectors([...ids.values()]);
  const byText = new Map([...ids].map(([text, id], at) => [text, { id, vector: vectors[at] as Vector }]));
  const insert = db.$client.prepare("insert or replace into sketches values (?, ?)");
  for (const { id: entry, texts } of entries) {
    const found = texts.flatMap((text) => byText.get(text) ?? []);
    if (found.length === texts.length)
      insert.run(entry, Buffer.concat(found.map(({ id, vector }) => sketchOf(entry, id, vector, centre))));
  }
  db.$client.prepare("update sketched set stamp = ?").run(randomUUID());
}

/** The centre of the sketches. They are dropped when they are of another store, or once a better centre is known. */
function centreFor(db: Db, store: VectorStore): Float32Array {
  const known = readSketched(db, store);
  const first = store.firstIds(CENTRED);
  if (known && (known.centred === CENTRED || first.length < CENTRED))
    return Float32Array.from(JSON.parse(known.centre));
  const vectors = store.vectors(first).map(toFloats);
  const centre = (vectors[0] as Float32Array).map(
    (_, at) => vectors.reduce((sum, vector) => sum + (vector[at] as number), 0) / vectors.length,
  );
  db.$client.exec("delete from sketches; delete from sketched");
  db.$client
    .prepare("insert into sketched values (?, ?, ?, '')")
    .run(store.generation, JSON.stringify([...centre]), first.length);
  return centre;
}
