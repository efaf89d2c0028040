import { join } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { createTables } from "../db/create.ts";
import { openForWriting } from "../db/open.ts";
import { hiding } from "../db/worktree-rules.ts";
import { Matrix } from "./matrix.ts";
import { sketchOf } from "./sketch.ts";
import { VectorStore } from "./store.ts";

const [ENTRIES, DIMENSIONS] = [2500, 100];

test("in a long history, the sketches lead to the entries that an exact comparison finds", () => {
  let seed = 1;
  const random = () => {
    seed = (Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return seed / 2 ** 32;
  };
  // All values are positive, so their own signs say nothing.
  const unit = () => {
    const values = Float32Array.from({ length: DIMENSIONS }, random);
    const length = Math.hypot(...values);
    return values.map((value) => value / length);
  };
  const centre = new Float32Array(DIMENSIONS).fill(0.087);
  const db = openForWriting(":memory:");
  createTables(db);
  const own = hiding(undefined, []);
  VectorStore.write(join(tempRepo().dir, "vectors.db"), own, (store) => {
    store.add(new Map(Array.from({ length: 2 * ENTRIES }, (_, n) => [`${n}`, unit()])), own);
    const vectors = store.vectors(store.firstIds(2 * ENTRIES));
    const insert = db.$client.prepare("insert into sketches values (?, ?)");
    for (let n = 0; n < ENTRIES; n++) {
      const both = [2 * n, 2 * n + 1].map((at) => sketchOf(3 * n + 1, at + 1, vectors[at], centre));
      insert.run(3 * n + 1, Buffer.concat(both));
    }
    const matrix = new Matrix(db, { centre: JSON.stringify([...centre]) });
    expect(matrix.placesOf([0, 1, 2, 7, 3 * ENTRIES])).toEqual([0, 2]);
    const all = [...matrix.entries.keys()];
    for (const among of [undefined, all.filter((place) => place % 2), [5, 6, 7]]) {
      const query = unit();
      const exact = matrix.compare(store, query, among ?? all).sort((a, b) => b.similarity - a.similarity);
      expect(matrix.nearest(store, query, 5, among)).toEqual(exact.slice(0, 5));
    }
  });
});
