import type { Db } from "../db/open.ts";
import { ENTRY, estimateAll, sketchBytes, VECTOR_ID } from "./sketch.ts";
import type { VectorStore } from "./store.ts";
import type { Similar } from "./types.ts";
import { cosine, type Vector } from "./vector.ts";

/** Up to this many entries are all compared exactly. Of more, the sketches choose this many for it. */
const COMPARED = 1000;

/** What the index's sketches were made from. */
export interface Sketched {
  generation: string;
  /** A JSON list. It is the mean of the store's first `centred` vectors. */
  centre: string;
  centred: number;
  /** Changes whenever sketches are added. */
  stamp: string;
}

/** Undefined when there are no sketches of this store. */
export function readSketched(db: Db, store: VectorStore | undefined): Sketched | undefined {
  return db.$client
    .prepare<[string], Sketched>("select * from sketched where generation = ?")
    .get(store?.generation ?? "");
}

/** The sketches of a history, and the vectors that were read so far. Entries are numbered by their `place` in it. */
export class Matrix {
  /** The row of the entry at each place, ascending. */
  readonly entries: Uint32Array;
  /** The first sketch of each place, and then their number. */
  readonly #starts: Uint32Array;
  readonly #sketches: Uint32Array;
  readonly #width: number;
  readonly #centre: Float32Array;
  readonly #vectors = new Map<number, Vector>();

  constructor(db: Db, { centre }: Sketched) {
    const all = db.$client
      .prepare<[], Buffer | null>(
        "select cast(group_concat(data, '') as blob) from (select data from sketches order by entry)",
      )
      .pluck()
      .get();
    this.#centre = Float32Array.from(JSON.parse(centre));
    const width = sketchBytes(this.#centre.length) / 4;
    if (all && all.length % (4 * width) > 0) throw new SyntaxError("The sketches are damaged.");
    const sketches = all ? new Uint32Array(all.buffer, all.byteOffset, all.length / 4) : new Uint32Array();
    const count = sketches.length / width;
    const [entries, starts] = [new Uint32Array(count), new Uint32Array(count + 1)];
    let size = 0;
    for (let at = 0, last = -1; at < count; at++) {
      const entry = sketches[at * width + ENTRY] as number;
      if (entry === last) continue;
      last = entries[size] = entry;
      starts[size++] = at;
    }
    starts[size] = count;
    this.entries = entries.subarray(0, size);
    this.#starts = starts;
    this.#sketches = sketches;
    this.#width = width;
  }

  /** The places of those of these rows that have vectors. */
  placesOf(rows: Iterable<number>): number[] {
    const { entries } = this;
    const places: number[] = [];
    for (const row of rows) {
      let [low, high] = [0, entries.length];
      while (low < high) {
        const middle = (low + high) >>> 1;
        if ((entries[middle] as number) < row) low = middle + 1;
        else high = middle;
      }
      if (entries[low] === row) places.push(low);
    }
    return places;
  }

  /** Places that are spread evenly over the history, or all of a short one. */
  sample(): number[] {
    const length = Math.min(this.entries.length, COMPARED);
    return Array.from({ length }, (_, at) => Math.floor((at * this.entries.length) / length));
  }

  /** For each place, the vectors of its entry's texts. The last is that of the whole entry. */
  vectorsAt(store: VectorStore, places: readonly number[]): Vector[][] {
    const ids = places.map((place) => {
      const own: number[] = [];
      for (let at = this.#starts[place] as number; at < (this.#starts[place + 1] as number); at++)
        own.push(this.#sketches[at * this.#width + VECTOR_ID] as number);
      return own;
    });
    const unread = ids.flat().filter((id) => !this.#vectors.has(id));
    for (const [at, vector] of store.vectors(unread).entries())
      this.#vectors.set(unread[at] as number, vector);
    return ids.map((own) => own.map((id) => this.#vectors.get(id) as Vector));
  }

  /** Exactly. */
  compare(store: VectorStore, query: Float32Array, places: readonly number[]): Similar[] {
    return this.vectorsAt(store, places).map((vectors, at) => ({
      entry: this.entries[places[at] as number] as number,
      similarity: vectors.reduce((best, vector) => Math.max(best, cosine(query, vector)), -1),
    }));
  }

  /** The closest of `among`, or of all. The similarities are exact, but in a long history an entry may be missed. */
  nearest(store: VectorStore, query: Float32Array, count: number, among?: readonly number[]): Similar[] {
    const wanted = Math.max(COMPARED, 4 * count);
    const places =
      (among ?? this.entries).length > wanted
        ? this.#likeliest(query, wanted, among)
        : (among ?? [...this.entries.keys()]);
    return this.compare(store, query, places)
      .sort((a, b) => b.similarity - a.similarity || b.entry - a.entry)
      .slice(0, count);
  }

  #likeliest(query: Float32Array, count: number, among: readonly number[] | undefined): number[] {
    const estimates = estimateAll(this.#sketches, this.#centre, query);
    const starts = this.#starts;
    const best: { place: number; estimate: number }[] = [];
    const trim = (): number => {
      best.sort((a, b) => b.estimate - a.estimate).length = Math.min(best.length, count);
      return best.at(-1)?.estimate ?? 0;
    };
    let floor = Number.NEGATIVE_INFINITY;
    for (let at = (among ?? this.entries).length - 1; at >= 0; at--) {
      const place = among ? (among[at] as number) : at;
      let estimate = Number.NEGATIVE_INFINITY;
      for (let sketch = starts[place] as number; sketch < (starts[place + 1] as number); sketch++)
        estimate = Math.max(estimate, estimates[sketch] as number);
      if (estimate > floor && best.push({ place, estimate }) === 2 * count) floor = trim();
    }
    trim();
    return best.map(({ place }) => place);
  }
}

/** A server keeps the last one. */
let kept: { key: string; matrix: Matrix } | undefined;

/** Undefined when no entry has a vector in this store. `revision` is the index's. */
export function loadMatrix(db: Db, revision: string, store: VectorStore | undefined): Matrix | undefined {
  const sketched = readSketched(db, store);
  if (!sketched) return undefined;
  const key = `${revision} ${sketched.stamp}`;
  if (kept?.key !== key) kept = { key, matrix: new Matrix(db, sketched) };
  return kept.matrix.entries.length > 0 ? kept.matrix : undefined;
}

export function dropMatrix(): void {
  kept = undefined;
}
