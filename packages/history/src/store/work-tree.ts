import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Repo, runGit } from "@whytrail/git";
import { errorMessage, readIfPresent, replaceFile, UserError } from "@whytrail/system";
import { COMMITS_FILE, HISTORY_DIR, TABLE_FILE } from "../paths.ts";
import { filesNotCheckedOut } from "../sparse.ts";
import { parseEntryLine } from "./entry.ts";
import { splitLayoutPaths } from "./layout.ts";
import { appendLines } from "./lines.ts";
import { safeWorkTreePath } from "./safe-path.ts";
import { renderTable } from "./table.ts";
import type { WriteContext } from "./write-context.ts";

/** Edits the history files on disk, for commands. Hooks edit a commit's tree instead, through `HistoryDraft`. */
export class WorkTreeHistory {
  readonly #context: WriteContext;
  readonly #touched = new Set<string>();

  constructor(context: WriteContext) {
    if (context.isSparse || filesNotCheckedOut(context.repo.root, HISTORY_DIR).size > 0) {
      throw new UserError(
        "This sparse checkout leaves the history out. Run `git sparse-checkout add .context` first.",
      );
    }
    this.#context = context;
  }

  read(path: string): Buffer | undefined {
    return readIfPresent(this.#checked(path));
  }

  /** Undefined removes the file. */
  write(path: string, content: Buffer | undefined): void {
    const before = this.read(path);
    if (content ? before?.equals(content) : !before) return;
    if (content) replaceFile(this.#checked(path), content);
    else rmSync(this.#checked(path));
    this.#touched.add(path);
  }

  /** Adds a line where the layout puts it. */
  add(line: string): void {
    const [own, revision] = splitLayoutPaths(line, parseEntryLine(line));
    const history = this.read(COMMITS_FILE);
    const path = this.#context.layout === "single" ? COMMITS_FILE : this.read(own) ? revision : own;
    this.write(path, appendLines(this.read(path), [line]));
    if (path === COMMITS_FILE) this.renderTable({ earlier: { table: this.read(TABLE_FILE), history } });
  }

  renderTable(options: Omit<Parameters<typeof renderTable>[1], "redactor">): void {
    const { leaveTable, redactor } = this.#context;
    const history = this.read(COMMITS_FILE);
    if (history && !leaveTable) this.write(TABLE_FILE, renderTable(history, { ...options, redactor }));
  }

  get touched(): string[] {
    return [...this.#touched];
  }

  /** Stages every touched file: an entry's removal must be committed together with its tombstone or its new place. */
  async stage(): Promise<void> {
    const input = this.touched.map((path) => `${path}\0`).join("");
    if (input)
      await runGit(this.#context.repo.root, ["update-index", "--add", "--remove", "-z", "--stdin"], {
        input,
      });
  }

  #checked(path: string): string {
    try {
      return safeWorkTreePath(this.#context.repo.root, path);
    } catch (error) {
      throw new UserError(`${errorMessage(error)}, and whytrail does not write history through one.`);
    }
  }
}

/** Every `*.jsonl` under a folder of the history, from the repository's root. Links are not followed. */
export function listHistoryFiles(repo: Repo, folder = HISTORY_DIR): string[] {
  if (!existsSync(join(repo.root, folder))) return [];
  return readdirSync(join(repo.root, folder), { withFileTypes: true })
    .flatMap((item) => {
      const path = `${folder}/${item.name}`;
      return item.isDirectory()
        ? listHistoryFiles(repo, path)
        : item.isFile() && path.endsWith(".jsonl")
          ? [path]
          : [];
    })
    .sort();
}
