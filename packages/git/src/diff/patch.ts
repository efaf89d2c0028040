import { isAscii } from "node:buffer";
import { patchSections } from "./raw.ts";
import type { DiffLine, FileChange, Hunk } from "./types.ts";

export interface PatchBudget {
  /** Bytes that may still be kept. Parsing lowers it. */
  left: number;
  perFile: number;
}

type Decode = (start: number, end: number) => string;

const NEWLINE = 10;
const LINE_KINDS: Record<number, DiffLine["kind"]> = { 43: "added", 45: "removed", 32: "context" };

/** Holding a line costs memory however short it is. */
const MIN_LINE_BYTES = 32;

/** Reading past this much unwanted patch takes longer than asking git again for the files that matter. */
const MAX_PASSED_BYTES = 2 * 1024 * 1024;

/**
 * Fills in the hunks of `files` from their patch. The patch follows the order of the raw list, so its
 * quoted and ambiguous paths are never parsed.
 */
export class PatchParser {
  /** Files whose patch has not begun, though they are wanted. */
  readonly waiting: Set<FileChange>;
  readonly #files: readonly FileChange[];
  readonly #budget: PatchBudget;
  #next = 0;
  #sectionsLeft = 0;
  /** The file being kept; undefined while one is passed over. */
  #file: FileChange | undefined;
  #hunk: Hunk | undefined;
  #fileBytes = 0;
  #passedBytes = 0;
  #rest: Buffer[] = [];

  constructor(files: readonly FileChange[], wanted: readonly FileChange[], budget: PatchBudget) {
    this.#files = files;
    this.#budget = budget;
    this.waiting = new Set(wanted);
  }

  /** Whether there is no use in reading on. */
  get done(): boolean {
    if (this.#file) return false;
    return this.waiting.size === 0 || this.#budget.left <= 0 || this.#passedBytes > MAX_PASSED_BYTES;
  }

  push(chunk: Buffer): void {
    this.#rest.push(chunk);
    if (!chunk.includes(NEWLINE)) return;
    const data = Buffer.concat(this.#rest);
    // One character for each byte. Searching and slicing a string is several times faster than a Buffer.
    const bytes = data.toString("latin1");
    const decode: Decode = isAscii(data)
      ? (from, to) => bytes.slice(from, to)
      : (from, to) => data.toString("utf8", from, to);
    let start = 0;
    for (let end = bytes.indexOf("\n"); end !== -1; end = bytes.indexOf("\n", start)) {
      this.#line(bytes, start, end, decode);
      start = end + 1;
      if (this.done) break;
    }
    this.#rest = [data.subarray(start)];
  }

  /** Marks the current file as whole. */
  endFile(): void {
    if (this.#file) this.#file.partial = false;
    this.#file = undefined;
  }

  /** Git gave up. It does so between files, so the last one is whole if it has shown its lines. */
  abort(): void {
    if (this.#sectionsLeft === 0 && (this.#hunk || this.#file?.binary)) this.endFile();
  }

  #line(bytes: string, start: number, end: number, decode: Decode): void {
    const kind = LINE_KINDS[bytes.charCodeAt(start)];
    const header = kind ? "" : bytes.slice(start, Math.min(end, start + 64));
    if (header.startsWith("diff --git ")) this.#startSection();
    const size = Math.max(end - start + 1, MIN_LINE_BYTES);
    if (this.#file && (size > this.#budget.left || this.#fileBytes + size > this.#budget.perFile)) {
      if (size > this.#budget.left) this.#budget.left = 0;
      this.#file = undefined;
    }
    if (!this.#file) {
      this.#passedBytes += size;
      return;
    }
    this.#budget.left -= size;
    this.#fileBytes += size;
    // Before the first hunk, `---` and `+++` are headers.
    if (kind) this.#hunk?.lines.push({ kind, text: decode(start + 1, end) });
    else if (header.startsWith("@@ ")) this.#startHunk(this.#file, header);
    else if (header.startsWith("Binary files ")) this.#file.binary = true;
  }

  #startSection(): void {
    this.#hunk = undefined;
    if (this.#sectionsLeft === 0) {
      this.endFile();
      const file = this.#files[this.#next++];
      if (!file) throw new Error("git diff-tree printed more patches than files");
      this.#sectionsLeft = patchSections(file);
      this.#fileBytes = 0;
      if (this.waiting.delete(file)) this.#file = file;
    }
    this.#sectionsLeft--;
  }

  #startHunk(file: FileChange, header: string): void {
    this.#hunk = {
      oldStart: Number.parseInt(header.slice("@@ -".length), 10),
      newStart: Number.parseInt(header.slice(header.indexOf("+") + 1), 10),
      lines: [],
    };
    file.hunks.push(this.#hunk);
  }
}
