import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "@whytrail/git";
import {
  listIfPresent,
  readIfPresent,
  removeIfPresent,
  renameWithRetry,
  replaceFile,
} from "@whytrail/system";
import { statePath } from "../paths.ts";
import { type JsonObject, parseObject } from "../read/json.ts";

/** A folder of local state with one versioned JSON file a record, so that no two writers share a file. */
export class RecordFolder<T extends { name: string }> {
  readonly #folder: string;
  readonly #isRecord: (fields: JsonObject) => boolean;
  readonly #version: number;
  readonly #isShared: boolean;

  /** A shared folder is in the common git directory, where removing a worktree spares it. */
  constructor(
    folder: string,
    isRecord: (fields: JsonObject) => boolean,
    { version = 1, isShared = false } = {},
  ) {
    this.#folder = folder;
    this.#version = version;
    this.#isRecord = isRecord;
    this.#isShared = isShared;
  }

  #path(repo: Repo, ...parts: string[]): string {
    return statePath(this.#isShared ? { ...repo, gitDir: repo.commonDir } : repo, this.#folder, ...parts);
  }

  /** Moves records into the shared folder from each worktree's own git directory, where the first release kept them. */
  #migrateFromWorktrees(repo: Repo): void {
    const linked = join(repo.commonDir, "worktrees");
    for (const name of listIfPresent(linked)) {
      const folder = join(linked, name, "whytrail", this.#folder);
      for (const file of listIfPresent(folder)) {
        try {
          mkdirSync(this.#path(repo), { recursive: true });
          renameWithRetry(join(folder, file), this.#path(repo, file));
        } catch {
          // Another process has moved it, or will once the directory can be written.
        }
      }
    }
  }

  /** A file that is damaged, or of another version, is named in `unreadable` and left where it is. */
  read(repo: Repo): { records: T[]; unreadable: string[] } {
    if (this.#isShared) this.#migrateFromWorktrees(repo);
    const found = { records: [] as T[], unreadable: [] as string[] };
    for (const file of listIfPresent(this.#path(repo)).filter((name) => name.endsWith(".json"))) {
      const path = this.#path(repo, file);
      const content = readIfPresent(path);
      const { version, ...fields } = parseObject(String(content)) ?? {};
      if (version === this.#version && this.#isRecord(fields))
        found.records.push({ ...fields, name: file.slice(0, -5) } as T);
      else if (content) found.unreadable.push(path);
    }
    return found;
  }

  save(repo: Repo, { name, ...fields }: T): void {
    replaceFile(
      this.#path(repo, `${name}.json`),
      `${JSON.stringify({ version: this.#version, ...fields })}\n`,
    );
  }

  remove(repo: Repo, name: string): void {
    removeIfPresent(this.#path(repo, `${name}.json`));
  }
}

export function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
