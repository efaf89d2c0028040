import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, type Repo, runGit, UserError } from "@whytrail/git";
import { readIfPresent, removeIfPresent, replaceFile } from "@whytrail/history";
import { nulList } from "./paths.ts";
import type { Change } from "./types.ts";

export interface TreeChange extends Change {
  before: { mode: string; oid: string };
  after: { mode: string; oid: string };
}

export interface StoreOptions {
  /** The work tree. */
  dir?: string;
  index?: string;
  input?: string;
}

/** No hook, file monitor or index format of the user's applies to a run's own copies. */
export const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"];
const PLAIN = ["splitIndex", "sparseCheckout", "ignoreStat", "untrackedCache", "autocrlf"].flatMap((name) => [
  "-c",
  `core.${name}=false`,
]);
const AS_ON_DISK = "* -text -eol -filter -ident -working-tree-encoding\n";
const IGNORED_OUTSIDE_GIT = "node_modules/\n.venv/\nvenv/\n__pycache__/\n/target/\n";
const MAX_REMEMBERED_BYTES = 8 * 1024 * 1024;
const STATUSES: Record<string, Change["status"]> = { A: "added", D: "deleted" };

/**
 * A run's own git directory. It borrows the repository's objects and adds none to them. Its trees hold files as
 * they are on disk, so that line endings and filters cannot change a byte on the way to an agent and back.
 */
export class Store {
  readonly repo: Repo;
  readonly index: string;
  readonly #answers = new Map<string, Buffer>();
  #rememberedBytes = 0;
  /** By `tree:path`, for the files that `changes` has listed. */
  readonly #blobIds = new Map<string, string>();

  constructor(root: string) {
    this.repo = { root, gitDir: join(root, ".git"), commonDir: join(root, ".git") };
    this.index = join(this.repo.gitDir, "index");
  }

  async create(lender: Repo | undefined): Promise<void> {
    const { root, gitDir } = this.repo;
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root, { recursive: true, mode: 0o700 });
    const format = lender ? await git(lender.root, ["rev-parse", "--show-object-format"]) : "sha1";
    await this.git(["init", "-q", "--template=", `--object-format=${format}`]);
    replaceFile(join(gitDir, "info", "attributes"), AS_ON_DISK);
    const ignored = lender ? readIfPresent(join(lender.commonDir, "info", "exclude")) : IGNORED_OUTSIDE_GIT;
    replaceFile(join(gitDir, "info", "exclude"), ignored ?? "");
    if (!lender) return;
    replaceFile(join(gitDir, "objects", "info", "alternates"), `${join(lender.commonDir, "objects")}\n`);
  }

  async bytes(args: readonly string[], options: StoreOptions = {}): Promise<Buffer> {
    const { dir = this.repo.root, index = this.index, input } = options;
    const env = { GIT_DIR: this.repo.gitDir, GIT_WORK_TREE: dir, GIT_INDEX_FILE: index };
    return (await runGit(dir, [...NO_HOOKS, ...PLAIN, "--literal-pathspecs", ...args], { env, input }))
      .stdout;
  }

  async git(args: readonly string[], options?: StoreOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  async records(args: readonly string[], options?: StoreOptions): Promise<string[]> {
    return (await this.git(args, options)).split("\0").filter(Boolean);
  }

  /** For questions about object ids, whose answers cannot change. Each attempt asks the same ones many times. */
  async #lookUp(args: readonly string[]): Promise<Buffer> {
    const key = args.join("\0");
    const known = this.#answers.get(key);
    if (known) return known;
    const answer = await this.bytes(args);
    if (this.#rememberedBytes + answer.length <= MAX_REMEMBERED_BYTES) {
      this.#rememberedBytes += answer.length;
      this.#answers.set(key, answer);
    }
    return answer;
  }

  /** The tree of an index of its own, once `fill` has filled that. */
  async build(fill: (index: string) => Promise<unknown>): Promise<string> {
    const index = join(this.repo.gitDir, `index-${randomUUID()}`);
    try {
      await fill(index);
      return await this.git(["write-tree"], { index });
    } finally {
      removeIfPresent(index);
    }
  }

  /** Copies what `tree` has beyond `base`, since `git gc` in the repository may drop what was only borrowed. */
  async keep(tree: string, base: string | undefined): Promise<void> {
    const pack = join(this.repo.gitDir, "objects", "pack", "pack");
    const input = base ? `${tree}\n^${base}^{tree}\n` : `${tree}\n`;
    await this.git(["pack-objects", "-q", "--revs", "--non-empty", "--window=0", pack], { input });
  }

  async changes(from: string, to: string): Promise<TreeChange[]> {
    if (from === to) return [];
    const listing = await this.#lookUp(["diff-tree", "-r", "-z", "--no-renames", treeId(from), treeId(to)]);
    const records = listing.toString().split("\0").filter(Boolean);
    return records.flatMap((record, at) => {
      if (at % 2 === 1) return [];
      const [oldMode = "", mode = "", oldOid = "", oid = "", letter = ""] = record.slice(1).split(" ");
      const status = STATUSES[letter] ?? "modified";
      const path = records[at + 1] ?? "";
      if (oldMode.startsWith("100")) this.#blobIds.set(`${from}:${path}`, oldOid);
      if (mode.startsWith("100")) this.#blobIds.set(`${to}:${path}`, oid);
      return {
        path,
        status,
        before: { mode: oldMode, oid: oldOid },
        after: { mode, oid },
      };
    });
  }

  blob(oid: string): Promise<Buffer> {
    return this.#lookUp(["cat-file", "blob", oid]);
  }

  async read(tree: string, path: string): Promise<Buffer | undefined> {
    const known = this.#blobIds.get(`${tree}:${path}`);
    if (known) return this.blob(known);
    const entry = (await this.#lookUp(["ls-tree", "-z", treeId(tree), "--", path])).toString();
    const oid = /^\d+ blob (\w+)\t/.exec(entry)?.[1];
    return oid ? this.blob(oid) : undefined;
  }

  async mix(base: string, from: string, paths: readonly string[]): Promise<string> {
    const wanted = new Set(paths);
    const taken = (await this.changes(base, from)).filter(({ path }) => wanted.has(path));
    if (taken.length === 0) return base;
    const input = nulList(taken.map(({ path, after }) => `${after.mode} ${after.oid}\t${path}`));
    const tree = await this.build(async (index) => {
      await this.git(["read-tree", base], { index });
      await this.git(["update-index", "--replace", "-z", "--index-info"], { index, input });
    });
    await this.keep(tree, base);
    return tree;
  }
}

export function treeId(text: string): string {
  if (/^[0-9a-f]{40,64}$/.test(text)) return text;
  throw new UserError(`${JSON.stringify(text)} is not the id of a tree of this run.`);
}
