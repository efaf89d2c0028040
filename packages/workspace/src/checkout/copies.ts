import { existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pathDigest, type Run } from "@whytrail/engine";
import { readHeadOid } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { removeEmptyParents, requireRunRepo } from "./apply/apply-tree.ts";
import { commitPaths } from "./apply/commit.ts";
import { readWorkspaceLedger } from "./apply/ledger.ts";
import { prepareAgentCopy } from "./ignored-files/prepare.ts";
import { type WorkspacePaths, workspacePaths } from "./locations.ts";
import { withFilesSwapped } from "./swap/journal.ts";
import { planSwaps } from "./swap/plan.ts";
import { readCheckout, refuseDuringGitOperation } from "./trees/read-checkout.ts";
import { captureScratch, resetScratch } from "./trees/scratch.ts";
import { TreeStore } from "./trees/store.ts";
import type { TreeCommitRequest } from "./types.ts";
import { recoverAfterKill } from "./workspace.ts";

export interface AgentCopy {
  dir: string;
  exists(): boolean;
  reset(tree: string): Promise<void>;
  /** After a `reset`, for an agent that edits: adds copies of the dependencies, and the git history. */
  addDependencies(): Promise<void>;
  /** `refused` are secrets, large files, repositories and links to outside. */
  capture(): Promise<{ tree: string; refused: string[] }>;
  remove(): void;
}

/**
 * Copies of a checkout, for a run that follows it as it changes. A `Workspace`, by contrast, keeps to the state at its
 * start. The caller holds `run.writing`. No method is a step, and each can be repeated after a kill.
 * `discardWorkspace` ends it.
 */
export class AgentCopies {
  readonly store: TreeStore;
  readonly #run: Run;
  readonly #places: WorkspacePaths;

  private constructor(run: Run) {
    this.#run = run;
    this.#places = workspacePaths(run);
    this.store = new TreeStore(this.#places.store);
  }

  /** Call it once each time that the run starts or resumes, outside any step. */
  static async open(run: Run): Promise<AgentCopies> {
    const copies = new AgentCopies(run);
    await recoverAfterKill(run, copies.#places);
    await run.step("store", () => copies.store.create(requireRunRepo(run)));
    mkdirSync(copies.#places.copies, { recursive: true, mode: 0o700 });
    return copies;
  }

  /** The checkout as it is now. A tree that a step stores must be `lasting`, to outlive a `git gc`. */
  async take({ lasting }: { lasting: boolean }): Promise<string> {
    const { tree } = await readCheckout(this.#run, this.store);
    if (lasting) await this.store.keep(tree, await readHeadOid(requireRunRepo(this.#run)));
    return tree;
  }

  /** The same name gives the same copy, also to a later process. */
  named(name: string): AgentCopy {
    const { copies, scratch } = this.#places;
    const dir = join(copies, pathDigest(name), basename(scratch));
    // Beside the copy, so that the two are only ever lost together.
    const index = `${dir}.index`;
    return {
      dir,
      exists: () => existsSync(index) && existsSync(dir),
      reset: (tree) => resetScratch(this.store, dir, tree, index),
      addDependencies: () => prepareAgentCopy(this.#run, this.store, dir, index),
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
    await refuseDuringGitOperation(requireRunRepo(this.#run));
    const changes = await this.store.changes(from, to);
    const swaps = await planSwaps(this.store, cwd, changes, true);
    signal.throwIfAborted();
    await withFilesSwapped(this.#places, cwd, swaps, async (keep) => {
      alongside();
      keep();
    });
    for (const { path, status } of changes) if (status === "deleted") removeEmptyParents(cwd, path);
  }

  /** Commits these paths alone, as they are on disk, and once for each `name`. Throws `CommitRefused`. */
  async commit(name: string, request: Omit<TreeCommitRequest, "tree">): Promise<string> {
    const [repo, key] = [requireRunRepo(this.#run), pathDigest(name)];
    const made = readWorkspaceLedger(this.#places.ledger).commits[key];
    if (made) return made;
    await refuseDuringGitOperation(repo);
    return commitPaths(this.#run, this.#places, repo, key, request);
  }
}
