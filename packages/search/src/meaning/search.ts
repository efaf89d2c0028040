import type { Repo } from "@whytrail/git";
import { KNOWN_MODELS, modelId } from "@whytrail/meaning";
import { errorMessage, fail, ok } from "@whytrail/system";
import { causeCode, type Db } from "../db/open.ts";
import type { IndexState } from "../db/state.ts";
import { knownRepo } from "../known-repo.ts";
import { sum } from "../query/score.ts";
import { LOOKS_LIKE_ID } from "../query/select.ts";
import { MAX_QUERY_LENGTH, parseQuery, withoutExclusions } from "../text/parse-query.ts";
import type { EntryPage, EntryQuery, IndexOptions } from "../types.ts";
import { type Read, withIndex } from "../with-index.ts";
import { embedInBackground, isEmbedding } from "./background.ts";
import { countEntries, embedStep, listWaiting, loadWaiting, type Waiting, withStore } from "./embed.ts";
import { dropMatrix, loadMatrix, type Matrix } from "./matrix.ts";
import { embedText, isModelLoaded, unloadModel } from "./model.ts";
import { type VectorStore, VectorsLost, VectorsUnusable, whyNotWritable } from "./store.ts";
import { type MeaningSwitch, readSwitch, UNWRITABLE, whySwitchIsLost } from "./switch.ts";
import type { Meaning, MeaningUse, Neighbours } from "./types.ts";
import { toFloats } from "./vector.ts";

/** How many new texts a search embeds before it answers: about a quarter of a second's work. */
const SEARCH_TEXTS = 8;
/** How many entries it gives the vectors that are stored already, as after a rebuild of the index. */
const SEARCH_ENTRIES = 5000;

type FindPage = (
  db: Db,
  state: IndexState,
  meaning?: Meaning,
  window?: Pick<EntryQuery, "limit">,
) => EntryPage;

/** What a model is asked. Nothing for an id, or for a query of phrases and exclusions alone. */
function questionOf(typed = ""): string | undefined {
  const text = typed.trim();
  if (text.length > MAX_QUERY_LENGTH || LOOKS_LIKE_ID.test(text) || parseQuery(text).optional.length === 0)
    return undefined;
  return withoutExclusions(text).replace(/\s+/g, " ").trim();
}

/** A folder may hold a known model, whose similarities ranking can then judge. */
const nameOf = ({ id, model }: MeaningSwitch): string =>
  KNOWN_MODELS.find(({ files }) => modelId(files) === id)?.name ?? model;

/** A server frees its memory when it finds the switch off. */
function switchOf(repo: Repo): MeaningSwitch | undefined {
  const on = readSwitch(repo);
  if (!on) {
    unloadModel();
    dropMatrix();
  }
  return on;
}

/** Reads a page, by meaning too where that is on. Whatever keeps it from that, the page is found by words, and says why. */
export async function searchWithMeaning(
  cwd: string,
  options: IndexOptions,
  query: EntryQuery,
  find: FindPage,
): Promise<EntryPage> {
  const read = <T>(reader: Read<T>): Promise<T> => withIndex(cwd, options, reader, query);
  const question = options.meaning === false ? undefined : questionOf(query.text);
  if (!question) return read(find);
  const byWords =
    (meaning: MeaningUse): Read<EntryPage> =>
    (db, state) => ({ ...find(db, state), meaning });
  const repo = await knownRepo(cwd);
  const on = switchOf(repo);
  if (!on) {
    const why = whySwitchIsLost(repo);
    return read(byWords({ used: false, ...(why && { why }) }));
  }
  const job = { repo, on };
  const isWarm = isModelLoaded(on);
  const embedding = embedText(job, question).then(
    (vector) => ok(vector),
    (error) => fail(errorMessage(error)),
  );
  // While the model loads in its thread, this one updates the index and rehearses.
  let asked = isWarm ? await embedding : undefined;
  let mayCatchUp = true;
  /** Why entries that are left will stay so. */
  let obstacle: string | undefined;
  let hasWork = false;
  /** Whether a background process would get no further. */
  let isHopeless = false;
  /** The page, or the entries to embed before it can be made. */
  const answer: Read<EntryPage | Waiting[]> = (db, state) => {
    if (db.$client.memory) return byWords({ used: false, why: UNWRITABLE })(db, state);
    if (asked && !asked.ok) return byWords({ used: false, why: asked.reason })(db, state);
    try {
      return withStore(job, (store) => {
        const matrix = loadMatrix(db, state.revision, store);
        const left = countEntries(db) - (matrix?.entries.length ?? 0);
        hasWork = left + state.unread > 0 && !isEmbedding(repo);
        if (hasWork && left > 0 && mayCatchUp) return loadWaiting(db, listWaiting(db, store, SEARCH_ENTRIES));
        if (!asked?.ok) {
          // A rehearsal with a stored vector, so that the answer finds its pages read and its code compiled.
          const standIn = store && matrix?.vectorsAt(store, [0])[0]?.[0];
          if (matrix && standIn)
            find(db, state, compare(on.model, toFloats(standIn), matrix, store), { limit: 0 });
          return [];
        }
        const rest = left > 0 && { left, ...(obstacle && { why: obstacle }) };
        if (!store || !matrix)
          return byWords({ used: false, why: "No entry has been embedded yet.", ...rest })(db, state);
        return {
          ...find(db, state, compare(nameOf(on), asked.value, matrix, store)),
          meaning: { used: true, ...rest },
        };
      });
    } catch (error) {
      if (!(error instanceof VectorsUnusable)) throw error;
      hasWork = true;
      return byWords({ used: false, why: error.message })(db, state);
    }
  };
  for (;;) {
    const found = await read(answer);
    if (!Array.isArray(found)) {
      if (hasWork && !isHopeless) embedInBackground(repo);
      return found;
    }
    asked = await embedding;
    mayCatchUp = false;
    if (found.length === 0 || !asked.ok) continue;
    obstacle = whyNotWritable(repo);
    isHopeless = obstacle !== undefined && found.length < SEARCH_ENTRIES;
    await embedStep(job, found, obstacle ? 0 : SEARCH_TEXTS).catch((error) => {
      isHopeless = !(error instanceof VectorsLost);
      obstacle = /^(?:EACCES|EPERM|EROFS|SQLITE_(?:READONLY|CANTOPEN))/.test(causeCode(error))
        ? UNWRITABLE
        : errorMessage(error);
    });
  }
}

function compare(model: string, vector: Float32Array, matrix: Matrix, store: VectorStore): Meaning {
  return {
    model,
    scale() {
      const sample = matrix.compare(store, vector, matrix.sample()).map(({ similarity }) => similarity);
      const average = (values: number[]): number => sum(values) / values.length;
      const mean = average(sample);
      return { mean, spread: Math.sqrt(average(sample.map((value) => (value - mean) ** 2))) };
    },
    nearest: (count, among) => matrix.nearest(store, vector, count, among && matrix.placesOf(among)),
    similarityOf: (rows) =>
      new Map(
        matrix
          .compare(store, vector, matrix.placesOf(rows))
          .map(({ entry, similarity }) => [entry, similarity]),
      ),
  };
}

/** Reads with the stored vectors, where meaning is on and they can be read. It loads no model and starts nothing. */
export async function readWithNeighbours<T>(
  cwd: string,
  options: IndexOptions,
  read: (db: Db, state: IndexState, neighbours?: Neighbours) => T,
): Promise<T> {
  const repo = await knownRepo(cwd);
  const on = options.meaning === false ? undefined : switchOf(repo);
  if (!on) return withIndex(cwd, options, read);
  return withIndex(cwd, options, (db, state) => {
    try {
      return withStore({ repo, on }, (store) => {
        const matrix = loadMatrix(db, state.revision, store);
        return read(db, state, store && matrix && neighboursIn(nameOf(on), matrix, store));
      });
    } catch (error) {
      if (!(error instanceof VectorsUnusable)) throw error;
      return read(db, state);
    }
  });
}

function neighboursIn(model: string, matrix: Matrix, store: VectorStore): Neighbours {
  return {
    model,
    nearestTo(row, count) {
      const whole = matrix.vectorsAt(store, matrix.placesOf([row]))[0]?.at(-1);
      const found = whole ? matrix.nearest(store, toFloats(whole), count + 1) : [];
      return found.filter(({ entry }) => entry !== row).slice(0, count);
    },
  };
}
