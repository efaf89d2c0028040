import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";

const CHUNK_BYTES = 256 * 1024;
const scratch = Buffer.allocUnsafeSlow(CHUNK_BYTES);

/** How much of a file was read. */
export interface ReadMark {
  bytes: number;
  lines: number;
  digest: string;
}

/** One pass over a file, which starts after `known` if the file still begins with the same bytes. */
export class FileReading {
  readonly #descriptor: number;
  #hash = createHash("sha1");
  #bytes = 0;
  #lines = 0;
  #endsLine = true;

  constructor(path: string) {
    this.#descriptor = openSync(path, "r");
  }

  /**
   * Skips what was read before, if it is unchanged. Hashing is the only way to tell an append from an edit in the
   * middle, and is far quicker than parsing.
   */
  skip(known: ReadMark): boolean {
    const hash = createHash("sha1");
    for (let at = 0; at < known.bytes; ) {
      const size = readSync(this.#descriptor, scratch, 0, Math.min(CHUNK_BYTES, known.bytes - at), at);
      if (size === 0) return false;
      hash.update(scratch.subarray(0, size));
      at += size;
    }
    if (known.bytes === 0 || hash.copy().digest("base64") !== known.digest) return false;
    this.#hash = hash;
    this.#bytes = known.bytes;
    this.#lines = known.lines;
    return true;
  }

  *chunks(): Generator<Buffer> {
    for (;;) {
      const size = readSync(this.#descriptor, scratch, 0, CHUNK_BYTES, this.#bytes);
      if (size === 0) return;
      const chunk = Buffer.from(scratch.subarray(0, size));
      this.#hash.update(chunk);
      this.#bytes += size;
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) this.#lines++;
      // UTF-16 has NULs, and cannot be read on from the middle.
      this.#endsLine = chunk.at(-1) === 10 && chunk.at(-2) !== 0;
      yield chunk;
    }
  }

  /** Where a later reading may go on from. Undefined when the last line is unfinished. */
  mark(): ReadMark | undefined {
    return this.#endsLine
      ? { bytes: this.#bytes, lines: this.#lines, digest: this.#hash.digest("base64") }
      : undefined;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
