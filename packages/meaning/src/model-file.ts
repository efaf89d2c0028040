// An installed model is one file, so that a rename installs it. It is a run of records, then the manifest, then the
// manifest's place. Each record ends in a checksum, so a query checks all that it reads, and reads only what it needs.
import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, writeFileSync } from "node:fs";
import { errorCode, errorMessage } from "@whytrail/system";
import { ModelError } from "./errors.ts";
import type { NumberType } from "./numbers.ts";

export type Place = [start: number, length: number];

export interface Manifest {
  id: string;
  name: string;
  dimensions: number;
  pooling: "cls" | "mean";
  graph: Place;
  tokenizer: Place;
  /** For a graph that takes the tokens' vectors, not their ids. `first` is followed by the other tokens' rows. */
  rows?: { first: Place; count: number; type: NumberType; positions: Place };
}

const SUM_BYTES = 8;
const PLACE_BYTES = 16;

/** It guards against accidents only, and SHA-1 is the fastest that Node has everywhere. */
const checksum = (start: number, bytes: Uint8Array) =>
  createHash("sha1").update(`${start} `).update(bytes).digest().subarray(0, SUM_BYTES);

/** The place of the record that is `index` after `first`, among records of one length. */
export const nth = ([start, length]: Place, index: number): Place => [
  start + index * (length + SUM_BYTES),
  length,
];

export class ModelWriter {
  readonly #file: number;
  #end = 0;
  #written = 0;
  #held: Uint8Array[] = [];

  constructor(file: number) {
    this.#file = file;
  }

  add(bytes: Uint8Array): Place {
    const place: Place = [this.#end, bytes.length];
    this.#held.push(bytes, checksum(this.#end, bytes));
    this.#end += bytes.length + SUM_BYTES;
    if (this.#end - this.#written > 1 << 20) this.#flush();
    return place;
  }

  addJson(value: unknown): Place {
    return this.add(Buffer.from(JSON.stringify(value)));
  }

  #flush(): void {
    writeFileSync(this.#file, Buffer.concat(this.#held.splice(0)));
    this.#written = this.#end;
  }

  finish(manifest: object): void {
    this.add(new Uint8Array(Float64Array.from(this.addJson(manifest)).buffer));
    this.#flush();
  }
}

export class ModelFile {
  readonly path: string;
  readonly #file: number;

  constructor(path: string) {
    this.path = path;
    try {
      this.#file = openSync(path, "r");
    } catch (error) {
      if (errorCode(error) === "ENOENT")
        throw new ModelError("missing", `The model is missing from ${path}.`);
      throw new ModelError("damaged", `The model cannot be read: ${errorMessage(error)}.`);
    }
  }

  manifest<T = Manifest>(): T {
    const last = this.read([fstatSync(this.#file).size - PLACE_BYTES - SUM_BYTES, PLACE_BYTES]);
    const [start = 0, length = 0] = new Float64Array(last.buffer, 0, 2);
    return this.readJson([start, length]);
  }

  /** The bytes start their buffer, so they can be viewed as numbers of any width. */
  read([start, length]: Place): Buffer {
    const record = Buffer.allocUnsafeSlow(length + SUM_BYTES);
    const bytes = record.subarray(0, length);
    const isWhole =
      start >= 0 &&
      readSync(this.#file, record, 0, record.length, start) === record.length &&
      checksum(start, bytes).equals(record.subarray(length));
    if (!isWhole) throw new ModelError("damaged", `The model in ${this.path} is damaged.`);
    return bytes;
  }

  readJson<T>(place: Place): T {
    return JSON.parse(this.read(place).toString());
  }

  close(): void {
    closeSync(this.#file);
  }
}
