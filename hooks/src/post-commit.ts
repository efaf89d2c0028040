import { closeSync, readSync, statSync } from "node:fs";
import { acceptAnswers, type Repo } from "@whytrail/git";
import { removeIfPresent, statePath } from "@whytrail/history";
import { type Report, sealCommit } from "@whytrail/history/seal";

const STDIN = 0;
/** The answers of a larger commit are dropped, and read again under the seal's own limits. */
const MAX_ANSWER_BYTES = 1024 * 1024;

export async function postCommit(repo: Repo): Promise<Report> {
  // The shim adds a byte for each run, this one included.
  const runs = statePath(repo, "unfinished");
  const unfinished = (statSync(runs, { throwIfNoEntry: false })?.size ?? 1) - 1;
  const report = await sealCommit(repo, acceptAnswers(readAnswers()) ?? "HEAD", unfinished);
  removeIfPresent(runs);
  return report;
}

function readAnswers(): Buffer {
  const buffer = Buffer.allocUnsafeSlow(MAX_ANSWER_BYTES);
  let size = 0;
  for (let read = -1; read !== 0 && size < buffer.length; size += read) {
    read = readSync(STDIN, buffer, size, buffer.length - size, null);
  }
  // This stops a git that has more to say.
  if (size === buffer.length) closeSync(STDIN);
  return buffer.subarray(0, size);
}
