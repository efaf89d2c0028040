import { createHash } from "node:crypto";
import type { GitObject, ObjectReader, ObjectType } from "./object-reader.ts";
import { packEntry } from "./pack.ts";
import { runGitSync } from "./run.ts";

/** A repository's objects plus new ones, which stay in memory until `save` hands them all to one git process. */
export class ObjectStore {
  readonly cwd: string;
  readonly reader: ObjectReader;
  readonly oidLength: number;
  readonly #algorithm: "sha1" | "sha256";
  readonly #known = new Map<string, Promise<GitObject | undefined>>();
  #unsaved: GitObject[] = [];

  /** `anyOid` is an id from this repository; its length tells which hash the repository uses. */
  constructor(cwd: string, reader: ObjectReader, anyOid: string) {
    this.cwd = cwd;
    this.reader = reader;
    this.oidLength = anyOid.length;
    this.#algorithm = anyOid.length === 64 ? "sha256" : "sha1";
  }

  async read(oid: string): Promise<Buffer> {
    if (!this.#known.has(oid)) this.#known.set(oid, this.reader.read(oid));
    const object = await this.#known.get(oid);
    if (!object) throw new Error(`git object ${oid} is missing`);
    return object.content;
  }

  add(type: ObjectType, content: Buffer): string {
    const oid = this.#hash(type, content);
    if (!this.#known.has(oid)) {
      const object = { oid, type, content };
      this.#known.set(oid, Promise.resolve(object));
      this.#unsaved.push(object);
    }
    return oid;
  }

  /** Caches a work tree file as a blob, so that reading that blob later needs no git process. Returns its id. */
  offer(content: Buffer): string {
    const oid = this.#hash("blob", content);
    this.reader.remember({ oid, type: "blob", content });
    return oid;
  }

  #hash(type: ObjectType, content: Buffer): string {
    return createHash(this.#algorithm).update(`${type} ${content.length}\0`).update(content).digest("hex");
  }

  save(): void {
    const objects = this.#unsaved;
    this.#unsaved = [];
    if (objects.length === 0) return;
    const header = Buffer.from("PACK\0\0\0\x02\0\0\0\0", "latin1");
    header.writeUInt32BE(objects.length, 8);
    const parts = objects.flatMap(packEntry);
    const pack = Buffer.concat([header, ...parts]);
    const input = Buffer.concat([pack, createHash(this.#algorithm).update(pack).digest()]);
    runGitSync(this.cwd, ["unpack-objects", "-q"], input);
  }
}
