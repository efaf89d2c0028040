import type { IndexOptions } from "@whytrail/search";
import { tell } from "../output.ts";

const QUIET_MS = 700;
/** A line in a pipe or a log cannot be taken back, so only a long wait earns one. */
const LINE_EVERY_MS = 5000;

export interface ProgressLine {
  onProgress: IndexOptions["onProgress"];
  clear(): void;
}

/** Progress on stderr, once it is clear that this takes a while: in place on a terminal, else a line now and then. */
export function progressLine(): ProgressLine {
  const inPlace = process.stderr.isTTY;
  let next = Date.now() + (inPlace ? QUIET_MS : LINE_EVERY_MS);
  let width = 0;
  const number = (value: number): string => value.toLocaleString("en-US");
  return {
    onProgress({ step, done, total }) {
      if (Date.now() < next) return;
      next = Date.now() + (inPlace ? 100 : LINE_EVERY_MS);
      const text = `${step}${done > 0 || total ? `: ${number(done)}` : ""}${total ? ` of ${number(total)}` : ""}`;
      if (!inPlace) return tell(text);
      width = Math.max(width, text.length);
      process.stderr.write(`\r${text.padEnd(width)}`);
    },
    clear() {
      if (width > 0) process.stderr.write(`\r${" ".repeat(width)}\r`);
      width = 0;
    },
  };
}
