import type { GitObject, ObjectType } from "./object-reader.ts";

const PACK_TYPES: Record<ObjectType, number> = { commit: 1, tree: 2, blob: 3, tag: 4 };
const MAX_BLOCK_BYTES = 0xffff;
const ADLER_MODULUS = 65521;

/** One object of a pack, as gitformat-pack(5) has it. */
export function packEntry(object: GitObject): Buffer[] {
  return [packHeader(object), ...storedStream(object.content)];
}

/** The type and four bits of the size, then seven bits a byte; the top bit says that more follow. */
function packHeader({ type, content }: GitObject): Buffer {
  const bytes = [(PACK_TYPES[type] << 4) | (content.length & 15)];
  for (let rest = content.length >>> 4; rest > 0; rest >>>= 7) bytes.push(rest & 127);
  return Buffer.from(bytes.map((byte, at) => (at < bytes.length - 1 ? byte | 128 : byte)));
}

/** A zlib stream that compresses nothing (RFC 1950, 1951). Git compresses anyway, and node:zlib is slow to load. */
function storedStream(content: Buffer): Buffer[] {
  const parts: Buffer[] = [Buffer.from([0x78, 0x01])];
  for (let start = 0; start === 0 || start < content.length; start += MAX_BLOCK_BYTES) {
    const block = content.subarray(start, start + MAX_BLOCK_BYTES);
    const isLast = start + MAX_BLOCK_BYTES >= content.length;
    const { length } = block;
    parts.push(Buffer.from([Number(isLast), length, length >> 8, ~length, ~length >> 8]), block);
  }
  let sum = 1;
  let sumOfSums = 0;
  for (let at = 0; at < content.length; at++) {
    sum = (sum + (content[at] as number)) % ADLER_MODULUS;
    sumOfSums = (sumOfSums + sum) % ADLER_MODULUS;
  }
  return [...parts, Buffer.from([sumOfSums >> 8, sumOfSums, sum >> 8, sum])];
}
