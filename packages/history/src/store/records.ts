import type { Repo } from "@whytrail/git";
import { listIfPresent, readIfPresent, removeIfPresent, replaceFile } from "../files.ts";
import { statePath } from "../paths.ts";
import { type Fields, parseObject } from "../read/json.ts";

/** A folder of local state with one versioned JSON file a record, so that no two writers share a file. */
export class RecordFolder<T extends { name: string }> {
  readonly #folder: string;
  readonly #isRecord: (fields: Fields) => boolean;
  readonly #version: number;

  constructor(folder: string, isRecord: (fields: Fields) => boolean, version = 1) {
    this.#folder = folder;
    this.#version = version;
    this.#isRecord = isRecord;
  }

  /** A file that is damaged, or of another version, is named in `unreadable` and left where it is. */
  read(repo: Repo): { records: T[]; unreadable: string[] } {
    const found = { records: [] as T[], unreadable: [] as string[] };
    for (const file of listIfPresent(statePath(repo, this.#folder)).filter((name) =>
      name.endsWith(".json"),
    )) {
      const path = statePath(repo, this.#folder, file);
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
      statePath(repo, this.#folder, `${name}.json`),
      `${JSON.stringify({ version: this.#version, ...fields })}\n`,
    );
  }

  remove(repo: Repo, name: string): void {
    removeIfPresent(statePath(repo, this.#folder, `${name}.json`));
  }
}

export function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
