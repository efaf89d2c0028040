import { closeSync, readSync, writeSync } from "node:fs";
import type { HookReport } from "@whytrail/capture";
import { loadPrefetchedOutput } from "@whytrail/git";

const STDIN = 0;
const STDOUT = 1;
/** The answers of a larger commit are dropped, and read again under the extractors' own limits. */
const MAX_ANSWER_BYTES = 1024 * 1024;

/** Reads what ask-ahead.sh got from git while Node started. */
export function takeAnswers(): void {
  const buffer = Buffer.allocUnsafeSlow(MAX_ANSWER_BYTES);
  let size = 0;
  for (let read = -1; read !== 0 && size < buffer.length; size += read) {
    read = readSync(STDIN, buffer, size, buffer.length - size, null);
  }
  // This stops a git that has more to say.
  if (size === buffer.length) closeSync(STDIN);
  loadPrefetchedOutput(buffer.subarray(0, size));
}

/** Lets pre-commit.sh go on while Node is still exiting. */
export function tellPlanned(report: HookReport): HookReport {
  writeSync(STDOUT, report.stopsCommit ? "stop\n" : "planned\n");
  return report;
}
