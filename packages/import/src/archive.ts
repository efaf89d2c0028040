import { createHash } from "node:crypto";
import {
  ARCHIVES_DIR,
  type ContextEntry,
  toEntryLine,
  WorkTreeHistory,
  type WriteContext,
} from "@whytrail/history";
import type { Redacted } from "@whytrail/redact";

/** Well under `LARGE_FILE_BYTES`, above which the hooks avoid reading a history file. */
const FILE_BYTES = 1024 * 1024;

/**
 * Writes imported entries into `archives/`. A file appears whole or not at all, and is named after its content, so
 * that two branches never write different things to one path.
 */
export class ArchiveWriter {
  readonly #files: WorkTreeHistory;
  readonly #source: string;
  #lines: string[] = [];
  #bytes = 0;

  constructor(context: WriteContext, source: "git" | "adr" | "github" | "conversations") {
    this.#files = new WorkTreeHistory(context);
    this.#source = source;
  }

  add(entry: Redacted<ContextEntry>): void {
    const line = `${toEntryLine(entry)}\n`;
    const bytes = Buffer.byteLength(line);
    if (this.#bytes + bytes > FILE_BYTES) this.flush();
    this.#lines.push(line);
    this.#bytes += bytes;
  }

  flush(): void {
    if (this.#lines.length === 0) return;
    const content = Buffer.from(this.#lines.join(""));
    const name = createHash("sha256").update(content).digest("hex").slice(0, 16);
    this.#files.write(`${ARCHIVES_DIR}/import-${this.#source}-${name}.jsonl`, content);
    this.#lines = [];
    this.#bytes = 0;
  }

  /** From the repository's root. */
  get written(): string[] {
    return this.#files.touched;
  }
}
