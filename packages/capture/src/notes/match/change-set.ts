import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import type { FileChange, ObjectReader, Repo } from "@whytrail/git";
import { filesSeenClean } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import { stepsSince } from "../git/branch-history.ts";
import { readWorkFile, statWorkFile } from "../git/changed-files.ts";
import { stashesSince } from "../git/stashes.ts";
import { isRedacted, type NotedFile, type NoteRecord, noteWorktree, ownFiles } from "../storage/records.ts";
import { isSameWork, MAX_HASHED_BYTES } from "./edit-hashes.ts";

/** At most this many new files are read in search of one that was renamed. */
export const MAX_RENAMES = 20;

/** Whether a noted file may have lost its changes at some time, to a stash, a restore or a reset, and not got them back. */
export async function findLostEdits(
  repo: Repo,
  note: NoteRecord,
  blobs: ChangeSet,
): Promise<(file: NotedFile) => boolean> {
  const home = noteWorktree(repo, note);
  if (note.hasMoved || !existsSync(home.gitDir)) return () => true;
  const clean = note.watch ? filesSeenClean(home, note.watch) : undefined;
  const returned = new Set<string>();
  for (const { path, oldOid, trace } of ownFiles(note)) {
    // An edit that came back from a stash is a blob in git, so its content can be checked.
    for (const oid of new Set(clean?.get(path))) {
      const content = await blobs.read(oid);
      if (content && isSameWork(trace, await blobs.read(oldOid), content)) returned.add(path);
    }
  }
  const isStashed = (await stashesSince(repo, note)).some(({ branch }) => branch === note.branch);
  // Without the hook, any reset may have been a hard one, and any switch a forced one.
  const steps = clean && !note.files?.some(isRedacted) ? [] : await stepsSince(repo, note);
  const wasReset = steps.some(({ message }) => /^(reset|checkout|rebase)\b/.test(message));
  return (file) =>
    !returned.has(file.path) && (isStashed || (clean && !isRedacted(file) ? clean.has(file.path) : wasReset));
}

/** A set of changes, such as a commit's or a stash's, in which a note's work is sought. */
export class ChangeSet {
  readonly files: readonly FileChange[];
  readonly #repo: Repo;
  readonly #reader: ObjectReader;
  readonly #redactor: Redactor;

  constructor(repo: Repo, redactor: Redactor, reader: ObjectReader, files: readonly FileChange[]) {
    this.files = files;
    this.#repo = repo;
    this.#reader = reader;
    this.#redactor = redactor;
  }

  /** A path that holds a denied word is redacted in a note, and can only match in that form. */
  pathsOf({ path, oldPath }: Pick<FileChange, "path" | "oldPath">, noted: readonly string[]): string[] {
    const paths = oldPath ? [path, oldPath] : [path];
    const isHidden = noted.some((name) => name.includes("[REDACTED]"));
    return isHidden ? [...paths, ...paths.map((each) => this.#redactor.text(each))] : paths;
  }

  touching(file: NotedFile): FileChange[] {
    return this.files.filter((change) => this.pathsOf(change, [file.path]).includes(file.path));
  }

  /** Whether these changes contain the noted edit, in the same file or in one that it was renamed to. */
  async contains(file: NotedFile): Promise<boolean> {
    const same = this.touching(file);
    const isMissing = file.trace.added.length > 0 && !statWorkFile(this.#repo, file.path);
    const added = isMissing ? this.files.filter(({ oldOid }) => !oldOid).slice(0, MAX_RENAMES) : [];
    for (const { path, oldOid, newOid, kind } of [...same, ...added]) {
      const isUnread = kind === "submodule" || (statWorkFile(this.#repo, path)?.size ?? 0) > MAX_HASHED_BYTES;
      // Too large to read, or deleted: the path and what it was before must do.
      if (isUnread || !newOid) {
        if (path === file.path && oldOid === file.oldOid && !newOid === !file.trace.whole) return true;
        continue;
      }
      // A file that was new to the note may be a rename to git.
      if (isSameWork(file.trace, await this.read(file.oldOid && oldOid), await this.read(newOid)))
        return true;
    }
    return false;
  }

  async containsAny(files: readonly NotedFile[]): Promise<boolean> {
    for (const file of files) if (await this.contains(file)) return true;
    return false;
  }

  /** Whether the noted lines are among those that `git add -p` left out. */
  async leavesUnstaged(file: NotedFile, { path, newOid }: FileChange): Promise<boolean> {
    const content = readWorkFile(this.#repo, path);
    if (!newOid || !content || content.length >= MAX_HASHED_BYTES) return false;
    const hash = createHash(newOid.length > 40 ? "sha256" : "sha1");
    if (hash.update(`blob ${content.length}\0`).update(content).digest("hex") === newOid) return false;
    return !(await this.contains(file)) && isSameWork(file.trace, await this.read(newOid), content);
  }

  async read(oid: string | undefined): Promise<Buffer | undefined> {
    return oid ? (await this.#reader.read(oid))?.content : undefined;
  }
}
