import { appendFileSync, closeSync, existsSync, openSync, readSync, statSync } from "node:fs";
import type { Repo } from "@whytrail/git";
import { GUARDS_DIR, parseObject, statePath } from "@whytrail/history";
import { readIfPresent, removeIfPresent, replaceFile } from "@whytrail/system";
import { guardKeys, type KeysByReach } from "../conflicts.ts";
import type { Guard } from "../types.ts";
import { addPairs, createKeyFile, findValues, type Pair } from "./key-file.ts";

/** Raise it when keys or guards are made differently, and `INDEX_VERSION` with it. */
const VERSION = 2;
const LENGTH_DIGITS = 8;

/** A guard, with what tells whether it still stands. */
export interface KeptGuard extends Guard {
  /** The commit's title, by which a revert may name it. */
  summary: string;
  /** When its entry was made, and `revisionTime` of it. */
  created: string;
  revised: number;
  /** False for one that was only read from a commit. */
  isStored: boolean;
}

/**
 * Guards by key, without SQLite. It is only added to, so it gives candidates: the caller must make sure that one is in
 * force before showing it. Each file has one writer: the indexer has `indexed`, and the commit hook `recent`. `State` is
 * that writer's record of what the file covers.
 */
export class GuardFile<State extends object> {
  readonly #records: string;
  readonly #keys: string;
  readonly #state: string;

  constructor(repo: Repo, name: "indexed" | "recent") {
    const path = statePath(repo, GUARDS_DIR, name);
    [this.#records, this.#keys, this.#state] = [`${path}.guards`, `${path}.keys`, `${path}.json`];
  }

  /** Undefined when there is no whole file of this version. */
  readState(): State | undefined {
    const { version, bytes, state } = parseObject(String(readIfPresent(this.#state))) ?? {};
    const isWhole = version === VERSION && this.#size() >= Number(bytes) && existsSync(this.#keys);
    return isWhole ? (state as State) : undefined;
  }

  writeState(state: State): void {
    replaceFile(this.#state, JSON.stringify({ version: VERSION, bytes: this.#size(), state }));
  }

  isEmpty(): boolean {
    return this.#size() <= 0;
  }

  remove(): void {
    for (const path of [this.#state, this.#keys, this.#records]) removeIfPresent(path);
  }

  /** Makes it anew. It counts once it has a state. */
  clear(): void {
    this.remove();
    createKeyFile(this.#keys);
    appendFileSync(this.#records, "");
  }

  add(guards: readonly KeptGuard[]): void {
    const pairs: Pair[] = [];
    const records: string[] = [];
    let offset = Math.max(this.#size(), 0);
    for (const guard of guards) {
      const keys = guardKeys(guard);
      if (keys.length === 0) continue;
      for (const hash of hashAll(keys)) pairs.push([hash, offset]);
      const json = `${JSON.stringify(guard)}\n`;
      const length = Buffer.byteLength(json);
      records.push(length.toString(16).padStart(LENGTH_DIGITS, "0"), json);
      offset += LENGTH_DIGITS + length;
    }
    if (pairs.length === 0) return;
    appendFileSync(this.#records, records.join(""));
    addPairs(this.#keys, pairs);
  }

  /** The guards that have one of `keys`, oldest first. With `perKey`, only that many of the newest for each. */
  find(keys: Iterable<string>, perKey?: number): KeptGuard[] {
    return this.#read(this.#offsets(keys, perKey));
  }

  /** Thousands of guards may share a common word, so those about other files are left unread. */
  findWithinReach({ anywhere, words, places }: KeysByReach): KeptGuard[] {
    const here = this.#offsets(places);
    const near = here.size > 0 ? [...this.#offsets(words)].filter((offset) => here.has(offset)) : [];
    return this.#read(new Set([...this.#offsets(anywhere), ...near]));
  }

  #offsets(keys: Iterable<string>, perKey = Number.POSITIVE_INFINITY): Set<number> {
    return findValues(this.#keys, hashAll(keys), perKey);
  }

  #read(found: ReadonlySet<number>): KeptGuard[] {
    const offsets = [...found].sort((a, b) => a - b);
    if (offsets.length === 0) return [];
    const size = this.#size();
    const file = openSync(this.#records, "r");
    try {
      const read = (from: number, length: number): string => {
        const bytes = Buffer.allocUnsafe(Math.max(Math.min(length || 0, size - from), 0));
        return bytes.toString("utf8", 0, readSync(file, bytes, 0, bytes.length, from));
      };
      return offsets.flatMap((offset) => {
        const json = read(offset + LENGTH_DIGITS, Number.parseInt(read(offset, LENGTH_DIGITS), 16));
        const fields: object | undefined = parseObject(json);
        return fields && "decision" in fields ? [fields as KeptGuard] : [];
      });
    } finally {
      closeSync(file);
    }
  }

  #size(): number {
    return statSync(this.#records, { throwIfNoEntry: false })?.size ?? -1;
  }
}

/** FNV-1a. A collision only adds a candidate. */
function hashAll(keys: Iterable<string>): Set<number> {
  const hashes = new Set<number>();
  for (const key of keys) {
    let hash = 0x811c9dc5;
    for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
    hashes.add(Math.imul(hash, 0x9e3779b1) >>> 0);
  }
  return hashes;
}
