import type { Vector } from "./vector.ts";

// A sketch stands for a vector in a sixth of its room, so that all of a history's can be read and scanned at once.
// It is four 32-bit numbers, and then a bit for each dimension: whether the vector lies above the centre there.
// A model's vectors all point much the same way, so the signs of the vectors themselves would say little.

export const ENTRY = 0;
export const VECTOR_ID = 1;
/** The centre times the vector's offset from it. */
const BIAS = 2;
/** What a sign is worth. */
const STEP = 3;
const HEAD_BYTES = 16;

export const sketchBytes = (dimensions: number): number => HEAD_BYTES + 4 * Math.ceil(dimensions / 32);

export function sketchOf(
  entry: number,
  id: number,
  { scale, values }: Vector,
  centre: Float32Array,
): Uint8Array {
  const sketch = new Uint8Array(sketchBytes(centre.length));
  let [bias, squares, sizes] = [0, 0, 0];
  for (let at = 0; at < centre.length; at++) {
    const offset = (values[at] as number) * scale - (centre[at] as number);
    bias += offset * (centre[at] as number);
    squares += offset * offset;
    sizes += Math.abs(offset);
    if (offset > 0) (sketch[HEAD_BYTES + (at >> 3)] as number) |= 1 << (at & 7);
  }
  new Uint32Array(sketch.buffer).set([entry, id], ENTRY);
  new Float32Array(sketch.buffer).set([bias, sizes && squares / sizes], BIAS);
  return sketch;
}

/** For each sketch, an estimate of its vector's cosine with `query`, less a constant. */
export function estimateAll(sketches: Uint32Array, centre: Float32Array, query: Float32Array): Float32Array {
  const width = sketchBytes(centre.length) / 4;
  const sums = sumsByByte(centre, query, 4 * width - HEAD_BYTES);
  const bytes = new Uint8Array(sketches.buffer, sketches.byteOffset, sketches.byteLength);
  const floats = new Float32Array(sketches.buffer, sketches.byteOffset, sketches.length);
  const estimates = new Float32Array(sketches.length / width);
  for (let row = 0; row < estimates.length; row++) {
    const start = row * width;
    let sum = 0;
    for (let at = 4 * start + HEAD_BYTES, table = 0; table < sums.length; at += 4, table += 1024) {
      sum +=
        (sums[table + (bytes[at] as number)] as number) +
        (sums[table + 256 + (bytes[at + 1] as number)] as number) +
        ((sums[table + 512 + (bytes[at + 2] as number)] as number) +
          (sums[table + 768 + (bytes[at + 3] as number)] as number));
    }
    estimates[row] = (floats[start + BIAS] as number) + (floats[start + STEP] as number) * sum;
  }
  return estimates;
}

/** For each byte of signs and each of its 256 values, those signs times the query's offset from the centre. */
function sumsByByte(centre: Float32Array, query: Float32Array, bytes: number): Float32Array {
  const sums = new Float32Array(256 * bytes);
  for (let byte = 0; byte < bytes; byte++) {
    const table = sums.subarray(256 * byte);
    for (let bit = 0; bit < 8; bit++) {
      const offset = (query[8 * byte + bit] ?? 0) - (centre[8 * byte + bit] ?? 0);
      for (let value = 0; value < 1 << bit; value++) {
        table[value | (1 << bit)] = (table[value] as number) + offset;
        (table[value] as number) -= offset;
      }
    }
  }
  return sums;
}
