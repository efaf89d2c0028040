/** A unit vector in a quarter of the room: each value times `scale`. */
export interface Vector {
  scale: number;
  values: Int8Array;
}

const SCALE_BYTES = 4;

/** As it is stored: the scale as a little-endian float32, and a signed byte for each dimension. */
export function packVector(vector: Float32Array): Buffer {
  const scale = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0) / 127;
  const packed = Buffer.alloc(SCALE_BYTES + vector.length);
  packed.writeFloatLE(scale);
  for (const [at, value] of vector.entries()) packed.writeInt8(Math.round(value / scale), SCALE_BYTES + at);
  return packed;
}

/** Undefined for bytes that are no unit vector, which is damage that SQLite cannot see. */
export function unpackVector(packed: Buffer): Vector | undefined {
  if (!Buffer.isBuffer(packed) || packed.length <= SCALE_BYTES) return undefined;
  const scale = packed.readFloatLE();
  const values = new Int8Array(packed.buffer, packed.byteOffset + SCALE_BYTES, packed.length - SCALE_BYTES);
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += (values[at] as number) ** 2;
  return Math.abs(squares * scale * scale - 1) < 0.05 ? { scale, values } : undefined;
}

export const toFloats = ({ scale, values }: Vector): Float32Array =>
  Float32Array.from(values, (value) => value * scale);

export function cosine(query: Float32Array, { scale, values }: Vector): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += (query[at] as number) * (values[at] as number);
  return sum * scale;
}
