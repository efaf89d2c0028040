import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { findRepo } from "@whytrail/git";
import { openModel } from "@whytrail/meaning";
import type { TestRepo } from "@whytrail/testing";
import { ownHiding, storePath, VectorStore } from "../packages/search/src/meaning/store.ts";
import { textsOf } from "../packages/search/src/meaning/texts.ts";
import { syntheticEntry } from "./synthetic-history.ts";

export const REAL_VECTORS = 40;
const BATCH = 5000;
const NOISE = 0.04;

const textsOfEntry = (n: number): string[] => textsOf({ entry: syntheticEntry(n) });

/** Stores a vector for each of `size` synthetic entries: a real one with noise, since embedding them all takes hours. */
export async function fillVectors(test: TestRepo, modelId: string, size: number): Promise<void> {
  const model = openModel(modelId);
  const real = await model.embed(Array.from({ length: REAL_VECTORS }, (_, n) => textsOfEntry(n)).flat());
  await model.close();
  const repo = await findRepo(test.dir);
  mkdirSync(dirname(storePath(repo, modelId)), { recursive: true });
  const own = ownHiding(repo);
  for (let start = 0; start < size; start += BATCH) {
    const vectors = new Map<string, Float32Array>();
    for (let n = start; n < Math.min(start + BATCH, size); n++) {
      for (const text of textsOfEntry(n)) {
        const noisy = (real[n % real.length] as Float32Array).map(
          (value) => value + NOISE * (Math.random() - 0.5),
        );
        const length = Math.hypot(...noisy);
        vectors.set(
          text,
          noisy.map((value) => value / length),
        );
      }
    }
    VectorStore.write(storePath(repo, modelId), own, (store) => store.add(vectors, own));
  }
}
