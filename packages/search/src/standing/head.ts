import { posix } from "node:path";
import {
  type Change,
  CodeAtCommit,
  type Conflict,
  changeFromGit,
  changeFromTexts,
  type DecidedLines,
  findRejected,
  type Guard,
  guardDiffSettings,
  isGuardedFile,
  mayHoldDecidedLines,
} from "@whytrail/check";
import { type FileChange, ObjectReader, type Repo, readDiff } from "@whytrail/git";
import { decodeLossy } from "@whytrail/system";
import { MAX_FILE_BYTES, queryGit } from "../why/git.ts";

const MAX_PATCH_BYTES = 8 * 1024 * 1024;
/** How much of HEAD is searched for rejected options, manifests first. */
const MAX_SCAN_BYTES = 6 * 1024 * 1024;
/** A project of up to this many files of code is searched whole for lines that have moved. */
const FEW_FILES = 300;
const MANIFEST_OR_SETTINGS = /\.(json|toml|ya?ml|txt|mod|xml|gradle|kts|csproj)$|file$/i;

/** The commit at HEAD, as decisions are held against it. Each question is put to git once. */
export class Head {
  readonly code: CodeAtCommit;
  readonly #repo: Repo;
  readonly #tip: string;
  readonly #objects: ObjectReader;
  readonly #changes = new Map<string, Promise<Change>>();
  readonly #lists = new Map<string | undefined, Promise<FileChange[]>>();

  constructor(repo: Repo, tip: string) {
    this.#repo = repo;
    this.#tip = tip;
    this.#objects = new ObjectReader(repo.root);
    this.code = new CodeAtCommit((path) => this.#text(`${tip}:${path}`));
  }

  close(): void {
    this.#objects.close();
  }

  /** How many diffs have been read, which is what takes the time. */
  get diffsRead(): number {
    return this.#changes.size;
  }

  /** All that has changed since `base`, as one change. */
  since(base: string): Promise<Change> {
    const limits = { maxPatchBytes: MAX_PATCH_BYTES, maxFileBytes: MAX_FILE_BYTES };
    const change =
      this.#changes.get(base) ??
      readDiff(this.#repo.root, { ...guardDiffSettings(), ...limits, parent: base, commit: this.#tip }).then(
        ({ files }) => changeFromGit(this.#objects, files, { before: base, after: this.#tip }),
      );
    this.#changes.set(base, change);
    return change;
  }

  /** The ids of the guards whose rejected options are used in a file that changed since `base`, or else in any file. */
  async usesRejected(guards: readonly Guard[], base: string | undefined): Promise<Set<string>> {
    const isFirst = ({ path }: FileChange): number => Number(MANIFEST_OR_SETTINGS.test(path));
    const files = (await this.#list(base)).filter(isGuardedFile).sort((a, b) => isFirst(b) - isFirst(a));
    const texts = [];
    let bytes = 0;
    for (const { path, newOid } of files) {
      const after = newOid && bytes < MAX_SCAN_BYTES ? await this.#text(newOid) : undefined;
      if (after) texts.push({ path, before: undefined, after });
      bytes += after?.length ?? 0;
    }
    const found = await findRejected(changeFromTexts(texts), guards);
    return new Set(found.map(({ decision_id }) => decision_id));
  }

  /** For lines that their own files lack: whether they moved, or were only edited. `isThorough` may read a diff. */
  async keepsInSomeForm(lines: DecidedLines, base: string, isThorough: boolean): Promise<boolean> {
    const all = (await this.#list(undefined)).filter(mayHoldDecidedLines).map(({ path }) => path);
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

  #list(base: string | undefined): Promise<FileChange[]> {
    const { exclude } = guardDiffSettings();
    const files =
      this.#lists.get(base) ??
      readDiff(this.#repo.root, { parent: base, commit: this.#tip, maxPatchBytes: 0, exclude }).then(
        (diff) => diff.files,
      );
    this.#lists.set(base, files);
    return files;
  }

  async #text(name: string): Promise<string | undefined> {
    const object = await this.#objects.read(name);
    const isText = object?.type === "blob" && object.content.length <= MAX_FILE_BYTES;
    return isText ? decodeLossy(object.content) : undefined;
  }
}
