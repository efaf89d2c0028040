import { takePrefetched } from "./prefetched.ts";
import { type GitProcess, startGit } from "./run.ts";

export type ObjectType = "commit" | "tree" | "blob" | "tag";

export interface GitObject {
  oid: string;
  type: ObjectType;
  content: Buffer;
}

interface Request {
  resolve(object: GitObject | undefined): void;
  reject(error: unknown): void;
}

// Rebuilding a commit must copy the real one, not what `git replace` shows in its place.
const BATCH = ["--no-replace-objects", "cat-file", "--batch"];

/** Reads any number of objects through one `git cat-file --batch`, which starts at the first read. */
export class ObjectReader {
  readonly #cwd: string;
  readonly #waiting: Request[] = [];
  readonly #known = new Map<string, GitObject>();
  #process: GitProcess | undefined;
  #failure: unknown;
  #chunks: Buffer[] = [];
  #buffered = 0;
  #needed = 1;

  constructor(cwd: string) {
    this.#cwd = cwd;
    const prefetched = takePrefetched(BATCH);
    if (prefetched) this.#receive(prefetched.stdout, (object) => object && this.remember(object));
  }

  remember(object: GitObject): void {
    this.#known.set(object.oid, object);
  }

  /** `name` is an id, a revision or `<revision>:<path>`. Resolves with undefined when there is no such object. */
  read(name: string): Promise<GitObject | undefined> {
    if (this.#known.has(name)) return Promise.resolve(this.#known.get(name));
    if (this.#failure) return Promise.reject(this.#failure);
    if (name.includes("\n")) return Promise.resolve(undefined);
    this.#process ??= this.#start();
    const { stdin } = this.#process.child;
    // Each write wakes git, so the names that are asked for together go as one.
    stdin.cork();
    process.nextTick(() => stdin.uncork());
    stdin.write(`${name}\n`);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  close(): void {
    this.#process?.child.stdin.end();
  }

  #start(): GitProcess {
    const started = startGit(this.#cwd, BATCH);
    started.child.stdout.on("data", (chunk: Buffer) =>
      this.#receive(chunk, (object) => this.#waiting.shift()?.resolve(object)),
    );
    const fail = (error: unknown): void => {
      this.#failure = error;
      for (const request of this.#waiting.splice(0)) request.reject(error);
    };
    started.exited.then(() => fail(new Error("git cat-file ended early")), fail);
    return started;
  }

  #receive(chunk: Buffer, deliver: Request["resolve"]): void {
    this.#chunks.push(chunk);
    this.#buffered += chunk.length;
    if (this.#buffered < this.#needed) return;
    let data = Buffer.concat(this.#chunks);
    for (let used = this.#answer(data, deliver); used > 0; used = this.#answer(data, deliver))
      data = data.subarray(used);
    this.#chunks = [data];
    this.#buffered = data.length;
  }

  /** Delivers the next reply if `data` holds all of it, and returns the bytes used. */
  #answer(data: Buffer, deliver: Request["resolve"]): number {
    const start = data.indexOf(10) + 1;
    this.#needed = data.length + 1;
    if (start === 0) return 0;
    const header = /^([0-9a-f]+) (commit|tree|blob|tag) (\d+)\n$/.exec(data.toString("latin1", 0, start));
    if (!header) {
      deliver(undefined);
      return start;
    }
    const end = start + Number(header[3]);
    if (data.length <= end) {
      this.#needed = end + 1;
      return 0;
    }
    const object = {
      oid: header[1] as string,
      type: header[2] as ObjectType,
      content: data.subarray(start, end),
    };
    deliver(object);
    return end + 1;
  }
}
