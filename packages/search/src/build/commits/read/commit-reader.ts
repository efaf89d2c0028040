import { Worker } from "node:worker_threads";
import type { Repo } from "@whytrail/git";
import { type Fingerprints, ForgottenText } from "@whytrail/history";
import { createRedactor, type RedactOptions } from "@whytrail/redact";
import { type CommitToRead, describeAll } from "./describe-commits.ts";

/** Starting the thread takes as long as reading about this many commits. */
const WORTH_A_THREAD = 400;
/** V8 would let the heap grow far past what is alive. */
const THREAD_HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 512 };

export interface ReaderSetup {
  repo: Repo;
  redact: RedactOptions | undefined;
  fingerprints: Fingerprints[];
}

/** By SHA, each commit's entry as redacted JSON. */
type Entries = Map<string, string>;

/** Makes entries of commits. With a thread, it works on the next ones while the caller indexes the last. */
export class CommitReader {
  readonly setup: ReaderSetup;
  readonly #script: string | undefined;
  readonly #started = new Map<string, Promise<Entries>>();
  readonly #waiting: { resolve(entries: Entries): void; reject(error: unknown): void }[] = [];
  #thread: Worker | undefined;

  constructor(setup: ReaderSetup, script: string | undefined) {
    this.setup = setup;
    this.#script = script;
  }

  async read(commits: readonly CommitToRead[]): Promise<Entries> {
    if (this.#thread || commits.length >= WORTH_A_THREAD) this.readAhead(commits);
    const { repo, redact, fingerprints } = this.setup;
    const here = commits.filter((commit) => !this.#started.has(keyOf(commit)));
    const entries: Entries =
      here.length > 0
        ? await describeAll(repo, createRedactor(redact), new ForgottenText(fingerprints), here)
        : new Map();
    for (const commit of commits) {
      const json = (await this.#started.get(keyOf(commit)))?.get(commit.sha);
      this.#started.delete(keyOf(commit));
      if (json !== undefined) entries.set(commit.sha, json);
    }
    return entries;
  }

  readAhead(commits: readonly CommitToRead[]): void {
    const fresh = commits.filter((commit) => !this.#started.has(keyOf(commit)));
    if (!this.#script || fresh.length === 0) return;
    this.#thread ??= this.#start(this.#script);
    const entries = new Promise<Entries>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    // Another process may index these first, and then nobody awaits them.
    entries.catch(() => {});
    for (const commit of fresh) this.#started.set(keyOf(commit), entries);
    this.#thread.postMessage(fresh);
  }

  /** Lets go of what was read ahead for commits that no longer wait. */
  keepOnly(commits: readonly CommitToRead[]): void {
    const wanted = new Set(commits.map(keyOf));
    for (const key of this.#started.keys()) if (!wanted.has(key)) this.#started.delete(key);
  }

  /** The thread's git processes end with their pipes. */
  async close(): Promise<void> {
    await this.#thread?.terminate();
  }

  #start(script: string): Worker {
    const thread = new Worker(/* turbopackIgnore: true */ script, {
      workerData: this.setup,
      resourceLimits: THREAD_HEAP,
    });
    thread.on("message", (entries: Entries) => this.#waiting.shift()?.resolve(entries));
    thread.on("error", (error) => {
      this.#thread = undefined;
      for (const { reject } of this.#waiting.splice(0)) reject(error);
    });
    return thread;
  }
}

const keyOf = ({ sha, depth }: CommitToRead): string => `${sha} ${depth}`;
