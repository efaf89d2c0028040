import { randomUUID } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { git, type Repo, readHeadOid, runGit } from "@whytrail/git";
import { readIfPresent, removeIfPresent, replaceFile, UserError } from "@whytrail/system";
import { nulList } from "../paths.ts";
import type { PathChange } from "../types.ts";
import { type Fingerprint, fingerprintFolder } from "./fingerprint.ts";

export interface BlobChange extends PathChange {
  before: { mode: string; oid: string };
  after: { mode: string; oid: string };
}

export interface StoreOptions {
  /** The work tree. */
  dir?: string;
  index?: string;
  input?: string;
  okCodes?: number[];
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
const STATUSES: Record<string, PathChange["status"]> = { A: "added", D: "deleted" };

/**
 * A run's own git directory. It borrows the repository's objects and adds none to them. Its trees hold files as
 * they are on disk, so that line endings and filters cannot change a byte on the way to an agent and back.
 */
export class TreeStore {
  readonly repo: Repo;
  readonly index: string;
  readonly #answers = new Map<string, Buffer>();
  #rememberedBytes = 0;
  /** By `tree:path`, for the files that have been listed. Empty for one that is known not to be there. */
  readonly #blobIds = new Map<string, string>();
  /** By the digest of the files that they were made from. */
  readonly #trees = new Map<string, Promise<string>>();
  readonly #kept = new Set<string>();

  constructor(root: string) {
    this.repo = { root, gitDir: join(root, ".git"), commonDir: join(root, ".git") };
    this.index = join(this.repo.gitDir, "index");
  }

  async create(source: Repo | undefined): Promise<void> {
    const { root, gitDir } = this.repo;
    rmSync(root, { recursive: true, force: true });
    mkdirSync(root, { recursive: true, mode: 0o700 });
    const isUsual = !source || (await readHeadOid(source))?.length === 40;
    const format = isUsual ? "sha1" : await git(source.root, ["rev-parse", "--show-object-format"]);
    await this.git(["init", "-q", "--template=", `--object-format=${format}`]);
    replaceFile(join(gitDir, "info", "attributes"), AS_ON_DISK);
    const ignored = source ? readIfPresent(join(source.commonDir, "info", "exclude")) : IGNORED_OUTSIDE_GIT;
    replaceFile(join(gitDir, "info", "exclude"), ignored ?? "");
    if (!source) return;
    replaceFile(join(gitDir, "objects", "info", "alternates"), `${join(source.commonDir, "objects")}\n`);
  }

  async bytes(args: readonly string[], options: StoreOptions = {}): Promise<Buffer> {
    const { dir = this.repo.root, index = this.index, input, okCodes } = options;
    const env = { GIT_DIR: this.repo.gitDir, GIT_WORK_TREE: dir, GIT_INDEX_FILE: index };
    return (
      await runGit(dir, [...NO_HOOKS, ...PLAIN, "--literal-pathspecs", ...args], { env, input, okCodes })
    ).stdout;
  }

  async git(args: readonly string[], options?: StoreOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  async records(args: readonly string[], options?: StoreOptions): Promise<string[]> {
    return (await this.git(args, options)).split("\0").filter(Boolean);
  }

  /** Runs git and caches its output. Only for questions about object ids, whose answers cannot change. */
  async #lookUp(args: readonly string[]): Promise<Buffer> {
    const key = args.join("\0");
    const known = this.#answers.get(key);
    if (known) return known;
    const answer = await this.bytes(args);
    this.#remember(key, answer);
    return answer;
  }

  #remember(key: string, answer: Buffer): void {
    if (this.#answers.has(key) || this.#rememberedBytes + answer.length > MAX_REMEMBERED_BYTES) return;
    this.#rememberedBytes += answer.length;
    this.#answers.set(key, answer);
  }

  /** `fingerprintFolder`, which also caches the files that it read, so that git need not be asked for them. */
  fingerprint(dir: string, paths?: readonly string[]): Fingerprint | undefined {
    const fingerprint = fingerprintFolder(dir, paths);
    for (const { oid, bytes } of fingerprint?.files ?? []) this.#remember(catFileArgs(oid).join("\0"), bytes);
    return fingerprint;
  }

  /** These files of a folder, as they are now. */
  async treeOf(dir: string, paths: readonly string[]): Promise<string> {
    const update = ["update-index", "--add", "--remove", "-z", "--stdin"];
    const make = () => this.build((index) => this.git(update, { dir, index, input: nulList(paths) }));
    const fingerprint = this.fingerprint(dir, paths);
    if (!fingerprint) return make();
    const known = this.#trees.get(fingerprint.digest);
    if (known) return known;
    const making = make();
    this.#trees.set(fingerprint.digest, making);
    const tree = await making;
    // Git may have read a file that was being edited.
    if (fingerprintFolder(dir, paths)?.digest !== fingerprint.digest) this.#trees.delete(fingerprint.digest);
    else
      for (const { path, oid } of tree.length === 40 ? fingerprint.files : [])
        this.#blobIds.set(`${tree}:${path}`, oid);
    return tree;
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
    if (tree === base || this.#kept.has(tree)) return;
    const pack = join(this.repo.gitDir, "objects", "pack", "pack");
    const input = base ? `${tree}\n^${base}^{tree}\n` : `${tree}\n`;
    await this.git(["pack-objects", "-q", "--revs", "--non-empty", "--window=0", pack], { input });
    this.#kept.add(tree);
  }

  async changes(from: string, to: string): Promise<BlobChange[]> {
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
      if (status !== "modified") this.#blobIds.set(`${status === "added" ? from : to}:${path}`, "");
      return {
        path,
        status,
        before: { mode: oldMode, oid: oldOid },
        after: { mode, oid },
      };
    });
  }

  blob(oid: string): Promise<Buffer> {
    return this.#lookUp(catFileArgs(oid));
  }

  async read(tree: string, path: string): Promise<Buffer | undefined> {
    const known = this.#blobIds.get(`${tree}:${path}`);
    if (known !== undefined) return known ? this.blob(known) : undefined;
    const entry = (await this.#lookUp(["ls-tree", "-z", treeId(tree), "--", path])).toString();
    const oid = /^\d+ blob (\w+)\t/.exec(entry)?.[1];
    return oid ? this.blob(oid) : undefined;
  }

  /** `base`, with these paths as they are in `from`. */
  async mix(base: string, from: string, paths: readonly string[]): Promise<string> {
    const wanted = new Set(paths);
    const changes = await this.changes(base, from);
    const taken = changes.filter(({ path }) => wanted.has(path));
    if (taken.length === 0) return base;
    const input = nulList(taken.map(({ path, after }) => `${after.mode} ${after.oid}\t${path}`));
    const fill = async (index: string): Promise<void> => {
      await this.git(["read-tree", base], { index });
      await this.git(["update-index", "--replace", "-z", "--index-info"], { index, input });
    };
    const tree = taken.length === changes.length ? from : await this.build(fill);
    await this.keep(tree, base);
    return tree;
  }

  /** `base`, with other text in these of its files. Null removes one. */
  async rewrite(base: string, texts: ReadonlyMap<string, string | null>): Promise<string> {
    const entries: string[] = [];
    for (const entry of await this.records(["ls-tree", "-z", treeId(base), "--", ...texts.keys()])) {
      const text = texts.get(entry.slice(entry.indexOf("\t") + 1));
      if (text === undefined) continue;
      const blob = await this.git(["hash-object", "-w", "--stdin"], { input: text ?? "" });
      // Git takes the mode 0 as a removal.
      entries.push(entry.replace(/^(\d+) \w+ \w+/, `${text === null ? "0" : "$1"} ${blob}`));
    }
    const input = nulList(entries);
    const tree = await this.build(async (index) => {
      await this.git(["read-tree", base], { index });
      await this.git(["update-index", "-z", "--index-info"], { index, input });
    });
    await this.keep(tree, base);
    return tree;
  }

  async grep(
    tree: string,
    wanted: readonly string[],
    as: "text" | "pattern",
  ): Promise<{ path: string; line: string }[]> {
    if (wanted.length === 0) return [];
    const plain = ["--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules"];
    const args = ["grep", ...plain, "-Iz", as === "text" ? "-F" : "-E", "-f", "-", treeId(tree)];
    const found = await this.git(args, { input: wanted.join("\n"), okCodes: [1] });
    return [...found.matchAll(/^\w+:([^\0\n]+)\0(.{0,600})/gm)].map(([, path = "", line = ""]) => ({
      path,
      line,
    }));
  }
}

const catFileArgs = (oid: string): string[] => ["cat-file", "blob", oid];

export function treeId(text: string): string {
  if (/^[0-9a-f]{40,64}$/.test(text)) return text;
  throw new UserError(`${JSON.stringify(text)} is not the id of a tree of this run.`);
}
