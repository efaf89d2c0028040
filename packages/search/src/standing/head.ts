import { posix } from "node:path";
import {
  type Change,
  CodeAtCommit,
  type Conflict,
  changeFromGit,
  changeFromTexts,
  changeKeys,
  type DecidedLines,
  findConflicts,
  findRejected,
  type Guard,
  guardDiffSettings,
  guardKeys,
  isGuardedFile,
  keysOfChange,
  mayHoldDecidedLines,
  optionKeys,
} from "@whytrail/check";
import { type FileChange, git, ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { MAX_FILE_BYTES, queryGit } from "../why/git.ts";

const MAX_PATCH_BYTES = 8 * 1024 * 1024;
/** How much of HEAD is searched for rejected options, manifests first. */
const MAX_SCAN_BYTES = 6 * 1024 * 1024;
/** A larger HEAD is not searched whole. */
const MAX_WHOLE_SCAN_BYTES = 4 * MAX_SCAN_BYTES;
const RECENT_COMMITS = 100;
/** Diffs are large, and entries are judged in the order of their commits. */
const KEPT_DIFFS = 4;
/** A project of up to this many files of code is searched whole for lines that have moved. */
const FEW_FILES = 300;
const MANIFEST_OR_SETTINGS = /\.(json|toml|ya?ml|txt|mod|xml|gradle|kts|csproj)$|file$/i;

/** What a change touches: its paths, their last parts, and its `changeKeys`. */
type Touched = Record<"paths" | "names" | "keys", Set<string>>;

interface Recent {
  commits: Set<string>;
  /** The commit before them on HEAD's own line, if there is one. */
  base: string | undefined;
}

/** Gives what `make` gave for the key before, for the `size` keys that were used last. */
function remembered<Key, Value>(
  make: (key: Key) => Value,
  size = Number.POSITIVE_INFINITY,
): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    const value = known.get(key) ?? make(key);
    known.delete(key);
    known.set(key, value);
    if (known.size > size) known.delete(known.keys().next().value as Key);
    return value;
  };
}

/** The commit at HEAD, as decisions are held against it. */
export class Head {
  readonly code: CodeAtCommit;
  readonly #repo: Repo;
  readonly #tip: string;
  readonly #objects: ObjectReader;
  readonly #words = new Map<string, { bytes: number; keys: Set<string> }>();
  #codeFiles: string[] | undefined;
  #recent: Promise<Recent> | undefined;
  #allWords: Promise<Set<string> | undefined> | undefined;

  constructor(repo: Repo, tip: string) {
    this.#repo = repo;
    this.#tip = tip;
    this.#objects = new ObjectReader(repo.root);
    this.code = new CodeAtCommit((path) => this.#text(`${tip}:${path}`));
  }

  close(): void {
    this.#objects.close();
  }

  /** All that has changed since `base`, as one change. */
  readonly since = remembered(async (base: string): Promise<Change> => {
    const limits = { maxPatchBytes: MAX_PATCH_BYTES, maxFileBytes: MAX_FILE_BYTES };
    const { files } = await readDiff(this.#repo.root, {
      ...guardDiffSettings(),
      ...limits,
      parent: base,
      commit: this.#tip,
    });
    return changeFromGit(this.#objects, files, { before: base, after: this.#tip });
  }, KEPT_DIFFS);

  readonly touchedSince = remembered(async (base: string): Promise<Touched> => {
    const change = await this.since(base);
    const paths = change.files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]);
    return {
      paths: new Set(paths),
      names: new Set(paths.map((path) => posix.basename(path))),
      keys: changeKeys(change),
    };
  }, KEPT_DIFFS);

  /** The only guards that the change since `base` can conflict with. */
  async sharingKeys(guards: readonly Guard[], base: string): Promise<Guard[]> {
    const { keys } = await this.touchedSince(base);
    return guards.filter((guard) => guardKeys(guard).some((key) => keys.has(key)));
  }

  recent(): Promise<Recent> {
    const list = ["rev-list", `-${RECENT_COMMITS}`, "--parents", this.#tip, "--"];
    this.#recent ??= git(this.#repo.root, list).then((text) => {
      const parents = new Map(
        text
          .split("\n")
          .map((line) => line.split(" ", 2) as [string, string?])
          .map(([sha, parent]) => [sha, parent]),
      );
      let base: string | undefined = this.#tip;
      while (base && parents.has(base)) base = parents.get(base);
      return { commits: new Set(parents.keys()), base };
    });
    return this.#recent;
  }

  /** Whether the recent commits, as one change, go against a guard. */
  async conflictsLately(guard: Guard): Promise<boolean> {
    const { base } = await this.recent();
    const { lines, decision } = guard;
    const mayConflict =
      optionKeys(decision).length > 0 || (lines && (await this.code.presence(lines)) !== "intact");
    if (!base || !mayConflict) return false;
    const guards = await this.sharingKeys([guard], base);
    return guards.length > 0 && (await findConflicts(await this.since(base), guards)).length > 0;
  }

  /** Whether a rejected option is used in a file that changed since `base`. `isOneOfMany` changes only the cost. */
  async usesRejected(guard: Guard, base: string, isOneOfMany: boolean): Promise<boolean> {
    const wanted = optionKeys(guard.decision);
    if (wanted.length === 0) return false;
    const isAmong = (keys: Set<string>): boolean => wanted.some((key) => keys.has(key));
    if (isOneOfMany) this.#allWords ??= this.#readAllWords();
    const all = await this.#allWords;
    if (all && !isAmong(all)) return false;
    const isFirst = ({ path }: FileChange): number => Number(MANIFEST_OR_SETTINGS.test(path));
    const files = (await this.#list(base)).filter(isGuardedFile).sort((a, b) => isFirst(b) - isFirst(a));
    const texts = [];
    let scanned = 0;
    for (const file of files) {
      if (scanned >= MAX_SCAN_BYTES) break;
      const { bytes, keys } = await this.#wordsOf(file);
      scanned += bytes;
      if (isAmong(keys))
        texts.push({ path: file.path, before: undefined, after: await this.#text(file.newOid ?? "") });
    }
    return texts.length > 0 && (await findRejected(changeFromTexts(texts), [guard])).length > 0;
  }

  /** For lines that their own files lack: whether they moved, or were only edited. `isThorough` may read a diff. */
  async keepsInSomeForm(lines: DecidedLines, base: string, isThorough: boolean): Promise<boolean> {
    this.#codeFiles ??= (await this.#list(undefined)).filter(mayHoldDecidedLines).map(({ path }) => path);
    const all = this.#codeFiles;
    const changed = isThorough ? (await this.since(base)).files.filter(mayHoldDecidedLines) : [];
    const heirsOf = (path: string): string[] =>
      all.includes(path)
        ? [path]
        : [
            ...changed.flatMap((file) => (file.oldPath === path ? file.path : [])),
            ...all.filter((other) => posix.basename(other) === posix.basename(path)).slice(0, 5),
          ];
    const others = all.length <= FEW_FILES ? all : changed.slice(0, FEW_FILES).map(({ path }) => path);
    if (await this.code.hasMoved(lines, [...lines.edits.flatMap(({ path }) => heirsOf(path)), ...others]))
      return true;
    for (const edit of lines.edits.filter(({ brought }) => brought.length > 0)) {
      const heirs = heirsOf(edit.path);
      const original = heirs.length > 0 && (await this.#text(`${base}:${edit.path}`));
      if (original && (await this.code.hasLikeness(edit, original, heirs))) return true;
    }
    return false;
  }

  /** The commit that was HEAD at a time. Commits have whole seconds, and one of that very second counts as later. */
  async commitAt(time: string): Promise<string | undefined> {
    const seconds = Math.floor(Date.parse(time) / 1000) - 1;
    if (!(seconds > 0)) return undefined;
    const list = ["rev-list", "-1", "--first-parent", `--min-age=${seconds}`, this.#tip, "--"];
    return (await queryGit(this.#repo, list)) || undefined;
  }

  /** The newest commit since `base` that added or removed a conflict's line. Its text must not be redacted yet. */
  async commitOf({ path, text }: Conflict, base: string): Promise<string | undefined> {
    if (!text.trim() || text.includes("\0")) return undefined;
    // The last commit of a file that is no more may only have moved it.
    if ((await this.#text(`${this.#tip}:${path}`)) === undefined) return undefined;
    const log = ["log", "-1", "--follow", "--no-show-signature", "--no-textconv", "--format=%H", "-s"];
    const range = [`-S${text.trim().slice(0, 200)}`, this.#tip, `^${base}`, "--", path];
    return (await queryGit(this.#repo, [...log, ...range])) || undefined;
  }

  /** The names that a file has had since `base`, before its present one. */
  async formerPaths(path: string, base: string): Promise<string[]> {
    const log = [
      "log",
      "--follow",
      "--no-show-signature",
      "--diff-filter=RC",
      "--name-status",
      "--format=",
      "-z",
    ];
    const fields = (await queryGit(this.#repo, [...log, this.#tip, `^${base}`, "--", path])).split("\0");
    const paths: string[] = [];
    // `--follow` goes on through a copy, whose source is another file.
    for (let at = 0; fields[at]?.trim().startsWith("R"); at += 3) paths.push(fields[at + 1] ?? "");
    return paths;
  }

  readonly #list = remembered(async (base: string | undefined): Promise<FileChange[]> => {
    const { exclude } = guardDiffSettings();
    return (await readDiff(this.#repo.root, { parent: base, commit: this.#tip, maxPatchBytes: 0, exclude }))
      .files;
  }, KEPT_DIFFS);

  /** The keys by which a file at HEAD could bring in a rejected option. */
  async #wordsOf({ path, newOid }: FileChange): Promise<{ bytes: number; keys: Set<string> }> {
    const known = this.#words.get(path);
    if (known) return known;
    const after = newOid && (await this.#text(newOid));
    const keys = after ? keysOfChange(changeFromTexts([{ path, before: undefined, after }])) : [];
    const words = { bytes: after?.length ?? 0, keys: new Set(keys) };
    this.#words.set(path, words);
    return words;
  }

  async #readAllWords(): Promise<Set<string> | undefined> {
    const all = new Set<string>();
    let scanned = 0;
    for (const file of (await this.#list(undefined)).filter(isGuardedFile)) {
      const { bytes, keys } = await this.#wordsOf(file);
      scanned += bytes;
      if (scanned > MAX_WHOLE_SCAN_BYTES) return undefined;
      for (const key of keys) all.add(key);
    }
    return all;
  }

  async #text(name: string): Promise<string | undefined> {
    const object = await this.#objects.read(name);
    const isText = object?.type === "blob" && object.content.length <= MAX_FILE_BYTES;
    return isText ? decodeLossy(object.content) : undefined;
  }
}
