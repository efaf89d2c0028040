import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathDigest, type Run } from "@whytrail/engine";
import { headOf } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { commitPaths } from "./commit.ts";
import { furnishCopy } from "./furnish.ts";
import { whilePlaced } from "./journal.ts";
import { needRepo, removeEmptied } from "./landing.ts";
import { readLedger } from "./ledger.ts";
import { type Places, placesOf } from "./places.ts";
import { planSwaps } from "./plan.ts";
import { captureScratch, resetScratch } from "./scratch.ts";
import { readCheckout, refuseMidway } from "./start.ts";
import { Store } from "./store.ts";
import type { CommitRequest } from "./types.ts";
import { recover } from "./workspace.ts";

export interface Copy {
  dir: string;
  exists(): boolean;
  reset(tree: string): Promise<void>;
  /** After a `reset`, for an agent that edits: adds copies of the dependencies, and the git history. */
  furnish(): Promise<void>;
  /** `refused` are secrets, large files, repositories and links to outside. */
  capture(): Promise<{ tree: string; refused: string[] }>;
  remove(): void;
}

/**
 * For a run that follows a checkout as it changes, where a `Workspace` keeps to its start. The caller is the
 * checkout's writer. No method is a step, and each can be done again after a kill. `discardWorkspace` ends it.
 */
export class Copies {
  readonly store: Store;
  readonly #run: Run;
  readonly #places: Places;

  private constructor(run: Run) {
    this.#run = run;
    this.#places = placesOf(run);
    this.store = new Store(this.#places.store);
  }

  /** Call it once each time that the run is taken up, outside any step. */
  static async open(run: Run): Promise<Copies> {
    const copies = new Copies(run);
    await recover(run, copies.#places);
    await run.step("store", () => copies.store.create(needRepo(run)));
    mkdirSync(copies.#places.copies, { recursive: true, mode: 0o700 });
    return copies;
  }

  /** The checkout as it is now. A tree that a step stores must be `lasting`, to outlive a `git gc`. */
  async take({ lasting }: { lasting: boolean }): Promise<string> {
    const { tree } = await readCheckout(this.#run, this.store);
    if (lasting) await this.store.keep(tree, await headOf(needRepo(this.#run)));
    return tree;
  }

  /** The same name gives the same copy, also to a later process. */
  named(name: string): Copy {
    const { copies, scratch } = this.#places;
    const dir = join(copies, pathDigest(name), basename(scratch));
    // Beside the copy, so that the two are only ever lost together.
    const index = `${dir}.index`;
    return {
      dir,
      exists: () => existsSync(index) && existsSync(dir),
      reset: (tree) => resetScratch(this.store, dir, tree, index),
      furnish: () => furnishCopy(this.#run, this.store, dir, index),
      capture: () => captureScratch(this.store, dir, index),
      remove: () => rmSync(dirname(dir), { recursive: true, force: true, maxRetries: 3 }),
    };
  }

  /** To search or compare: it is not redacted, and a byte that is not UTF-8 is lost. */
  async read(tree: string, path: string): Promise<string | undefined> {
    const bytes = await this.store.read(tree, path);
    return bytes && decodeLossy(bytes);
  }

  /** Makes the changes between two trees in the checkout: all, with `alongside`, or none. Throws `FilesInTheWay`. */
  async apply(from: string, to: string, alongside: () => void): Promise<void> {
    const { cwd, signal } = this.#run;
    await refuseMidway(needRepo(this.#run));
    const changes = await this.store.changes(from, to);
    const swaps = await planSwaps(this.store, cwd, changes, true);
    signal.throwIfAborted();
    await whilePlaced(this.#places, cwd, swaps, async (keep) => {
      alongside();
      keep();
    });
    for (const { path, status } of changes) if (status === "deleted") removeEmptied(cwd, path);
  }

  /** Commits these paths alone, as they are on disk, and once for each `name`. Throws `CommitRefused`. */
  async commit(name: string, request: Omit<CommitRequest, "tree">): Promise<string> {
    const [repo, key] = [needRepo(this.#run), pathDigest(name)];
    const made = readLedger(this.#places.ledger).commits[key];
    if (made) return made;
    await refuseMidway(repo);
    return commitPaths(this.#run, this.#places, repo, key, request);
  }
}
