import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { type Fields, parse } from "./json.ts";

const WINDOW_BYTES = 128 * 1024;
const HEAD_BYTES = 768;
/** A longer line holds an image or a tool's output. */
const MAX_LINE_BYTES = 4 * 1024 * 1024;
const LINE_FEED = 10;

/** How many bytes may still be read. The files of one conversation share it. */
export interface Budget {
  bytes: number;
}

/** Only a place in a file, so it is cheap to keep until it is known to matter. */
export class Line {
  readonly #file: OpenFile;
  readonly start: number;
  readonly #end: number;
  /** The first bytes, as Latin-1. Most lines can be passed over by these alone. */
  readonly head: string;

  constructor(file: OpenFile, start: number, end: number) {
    this.#file = file;
    this.start = start;
    this.#end = end;
    this.head = file.text(start, Math.min(end, start + HEAD_BYTES), "latin1");
  }

  get isTooLong(): boolean {
    return this.#end - this.start > MAX_LINE_BYTES;
  }

  includes(ascii: string): boolean {
    return this.#file.text(this.start, this.#end, "latin1").includes(ascii);
  }

  /** Empty when the line is torn or too long. */
  record(): Fields {
    // `trim` also takes a byte order mark off.
    return parse(this.#file.text(this.start, this.#end).trim());
  }
}

/** A regular file, read through one small window, however large the file and its lines are. */
export class OpenFile {
  readonly size: number;
  readonly #descriptor: number;
  #window: Buffer | undefined;
  #windowStart = 0;
  #windowEnd = 0;

  static open(path: string): OpenFile | undefined {
    let descriptor: number | undefined;
    try {
      // Without O_NONBLOCK, opening a named pipe waits for a writer.
      descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
      const stats = fstatSync(descriptor);
      if (stats.isFile()) return new OpenFile(descriptor, stats.size);
    } catch {
      // Missing or forbidden.
    }
    if (descriptor !== undefined) closeSync(descriptor);
    return undefined;
  }

  private constructor(descriptor: number, size: number) {
    this.#descriptor = descriptor;
    this.size = size;
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  /** Empty when the stretch is too long, or can no longer be read. */
  text(start: number, end: number, encoding: "utf8" | "latin1" = "utf8"): string {
    if (this.#window && start >= this.#windowStart && end <= this.#windowEnd)
      return this.#window.toString(encoding, start - this.#windowStart, end - this.#windowStart);
    const length = Math.min(end, this.size) - start;
    if (length <= 0 || length > MAX_LINE_BYTES) return "";
    const bytes = Buffer.allocUnsafe(length);
    return this.#fill(bytes, start, length) ? bytes.toString(encoding) : "";
  }

  *linesLastFirst(budget: Budget): Generator<Line> {
    for (let end = this.size; end > 0; ) {
      const start = this.#lineStart(end, budget);
      if (start === undefined) return;
      if (start < end) yield new Line(this, start, end);
      end = start - 1;
    }
  }

  #lineStart(end: number, budget: Budget): number | undefined {
    for (let before = end; before > 0; before = this.#windowStart) {
      if (budget.bytes < 0) return undefined;
      const isInWindow = before > this.#windowStart && before <= this.#windowEnd;
      const window = isInWindow ? this.#window : this.#moveWindow(before);
      if (!window) return undefined;
      const found = window.lastIndexOf(LINE_FEED, before - 1 - this.#windowStart);
      const reached = this.#windowStart + Math.max(found, 0);
      budget.bytes -= before - reached;
      if (found >= 0) return budget.bytes < 0 ? undefined : reached + 1;
    }
    return budget.bytes < 0 ? undefined : 0;
  }

  #moveWindow(end: number): Buffer | undefined {
    this.#window ??= Buffer.allocUnsafe(Math.min(WINDOW_BYTES, this.size));
    this.#windowStart = Math.max(0, end - this.#window.length);
    const isFilled = this.#fill(this.#window, this.#windowStart, end - this.#windowStart);
    this.#windowEnd = isFilled ? end : this.#windowStart;
    return isFilled ? this.#window : undefined;
  }

  #fill(bytes: Buffer, position: number, length: number): boolean {
    try {
      return readSync(this.#descriptor, bytes, 0, length, position) === length;
    } catch {
      return false;
    }
  }
}

/** The first bytes of a file as text, or nothing. */
export function startOf(path: string, length: number): string {
  const file = OpenFile.open(path);
  const start = file?.text(0, length) ?? "";
  file?.close();
  return start;
}
