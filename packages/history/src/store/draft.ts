import { editTree, FILE_MODE, findTreeFile, type ObjectStore, type TreeEntry } from "@whytrail/git";
import type { Redactor } from "@whytrail/redact";
import { COMMITS_FILE, TABLE_FILE } from "../paths.ts";
import { parseEntryLine } from "./entry.ts";
import { archivePath, type Layout, ROLL_BYTES, splitLayoutPaths } from "./layout.ts";
import { appendLines, withoutLines } from "./lines.ts";
import { isOurTable, renderTable } from "./table.ts";

export interface DraftOptions {
  store: ObjectStore;
  redactor: Redactor;
  layout: Layout;
  now: Date;
  /** The work tree has a `commits.md` of someone's own, which git may not track. */
  leaveTable: boolean;
  /** The work tree's `commits.jsonl` is too large to load, so it is archived without being read. */
  rollUnread: boolean;
}

/** The history files of one commit while they are being edited. Nothing is written until the store is saved. */
export class HistoryDraft {
  readonly #options: DraftOptions;
  readonly #tree: string | undefined;
  readonly #parentTree: string | undefined;
  readonly #edits = new Map<string, TreeEntry | undefined>();
  #hasArchived = false;

  constructor(options: DraftOptions, tree: string | undefined, parentTree: string | undefined) {
    this.#options = options;
    this.#tree = tree;
    this.#parentTree = parentTree;
  }

  async file(path: string): Promise<TreeEntry | undefined> {
    return this.#edits.has(path)
      ? this.#edits.get(path)
      : findTreeFile(this.#options.store, this.#tree, path);
  }

  async read(path: string): Promise<Buffer | undefined> {
    const file = await this.file(path);
    return file && this.#options.store.read(file.oid);
  }

  link(path: string, file: TreeEntry | undefined): void {
    this.#edits.set(path, file);
  }

  /** A file left empty is removed, unless the parent has it. */
  async write(path: string, content: Buffer): Promise<void> {
    const { store } = this.#options;
    const isKept = content.length > 0 || (await findTreeFile(store, this.#parentTree, path));
    this.link(path, isKept ? { mode: FILE_MODE, oid: store.add("blob", content) } : undefined);
  }

  async remove(lines: readonly { path: string; text: string }[]): Promise<void> {
    const texts = new Set(lines.map((line) => line.text));
    for (const path of new Set(lines.map((line) => line.path))) {
      await this.write(path, withoutLines(await this.read(path), texts));
    }
  }

  /** Adds lines where the layout puts them. `isRevision` keeps them out of their entries' own files. */
  async add(lines: readonly string[], isRevision = false, read = parseEntryLine): Promise<void> {
    if (lines.length === 0) return;
    if (this.#options.layout === "single") {
      await this.#archiveIfFull();
      return this.write(COMMITS_FILE, appendLines(await this.read(COMMITS_FILE), lines));
    }
    for (const line of lines) {
      const [own, revision] = splitLayoutPaths(line, read(line));
      await this.write(isRevision || (await this.file(own)) ? revision : own, appendLines(undefined, [line]));
    }
  }

  async #archiveIfFull(): Promise<void> {
    const { store, now, rollUnread } = this.#options;
    const file = await this.file(COMMITS_FILE);
    if (!file) return;
    const isUnread = rollUnread && !this.#edits.has(COMMITS_FILE);
    if (!isUnread && (await store.read(file.oid)).length < ROLL_BYTES) return;
    this.link(archivePath(now, file.oid), file);
    this.link(COMMITS_FILE, undefined);
    this.#hasArchived = true;
  }

  /** Renders `commits.md` again if `commits.jsonl` changed, and returns the edited root tree. */
  async finish(): Promise<string> {
    if (this.#edits.has(COMMITS_FILE) && !this.#options.leaveTable) await this.#renderTable();
    if (this.#edits.size === 0 && this.#tree) return this.#tree;
    return editTree(this.#options.store, this.#tree, this.#edits);
  }

  async #renderTable(): Promise<void> {
    const { store, redactor } = this.#options;
    const table = await this.read(TABLE_FILE);
    if (!isOurTable(table)) return;
    const original = this.#hasArchived ? undefined : await findTreeFile(store, this.#tree, COMMITS_FILE);
    const earlier = { table, history: original && (await store.read(original.oid)) };
    const history = await this.read(COMMITS_FILE);
    await this.write(TABLE_FILE, history ? renderTable(history, { redactor, earlier }) : Buffer.alloc(0));
  }
}
