// What has arrived since a guard file was written. Every search is bounded, since a commit waits for it.
import { statSync } from "node:fs";
import { join } from "node:path";
import { idFromCommit, lastingId, pastCommitEntry } from "@whytrail/entry-builder";
import { extractMessage } from "@whytrail/extract";
import { type Commit, commitMessage, diffFolder, gitRecords, loadCommit } from "@whytrail/git";
import {
  type ContextEntry,
  ForgottenText,
  forgottenIds,
  HISTORY_DIR,
  hasReason,
  LARGE_FILE_BYTES,
  parseEntryLine,
  readFingerprints,
  readTrailers,
  recordLines,
  type WriteContext,
} from "@whytrail/history";
import { NO_CHANGES } from "../git/commit-changes.ts";
import { isRecordFile } from "../plan/history-delta.ts";

const MAX_COMMITS = 100;
const MAX_FILES = 1000;
const MAX_BYTES = 4 * 1024 * 1024;
const MAX_REJECTING = 200;
/** An entry without a rejected option guards only its lines, and those take a diff to find. */
export const MAX_DIFFS = 30;

/** The newest commits that `tip` has and `since` lacks, newest first. */
export async function commitsSince(
  { repo, store }: WriteContext,
  tip: Commit,
  since: string | undefined,
): Promise<Commit[]> {
  if (tip.oid === since) return [];
  if (tip.parents.join() === (since ?? "")) return [tip];
  const range = ["--ignore-missing", tip.oid, ...(since ? [`^${since}`] : [])];
  const oids = await gitRecords(repo.root, ["rev-list", "--no-merges", `-${MAX_COMMITS}`, ...range, "--"]);
  return Promise.all(oids.map((oid) => loadCommit(store, oid)));
}

/** The history lines that the tree `to` has and `from` lacks, about newest first. */
export async function linesSince(
  { repo, store }: WriteContext,
  from: string | undefined,
  to: string,
): Promise<string[]> {
  const changed = await diffFolder(store, HISTORY_DIR, from, to);
  let bytes = 0;
  const files = changed
    .filter(({ path, after }) => after && isRecordFile(path))
    .slice(-MAX_FILES)
    .reverse()
    .filter(({ path }) => {
      const size = statSync(join(repo.root, path), { throwIfNoEntry: false })?.size ?? 0;
      if (size > LARGE_FILE_BYTES) return false;
      bytes += size;
      return bytes <= MAX_BYTES;
    });
  const read = async (oid: string | undefined): Promise<string[]> =>
    oid ? recordLines(await store.read(oid)) : [];
  const sides = await Promise.all(
    files.map(({ before, after }) => Promise.all([read(before?.oid), read(after?.oid)])),
  );
  const earlier = new Set(sides.flatMap(([before]) => before));
  return sides.flatMap(([, after]) => after.reverse()).filter((line) => !earlier.has(line));
}

/** The first of these lines that hold a decision with a reason or a rejected option. */
export function decidingEntries(lines: readonly string[]): ContextEntry[] {
  const rejecting = lines.filter((line) => line.includes('"option"')).slice(0, MAX_REJECTING);
  const reasoned = lines.filter((line) => /"rationale":\s*"[^"]/.test(line)).slice(0, MAX_DIFFS);
  const chosen = new Set([...rejecting, ...reasoned]);
  return lines.flatMap((line) => (chosen.has(line) && parseEntryLine(line)) || []);
}

/** Entries for those of the commits that have none, and whose message gives a reason. They list no files. */
export async function entriesOfMessages(
  context: WriteContext,
  commits: readonly Commit[],
): Promise<ContextEntry[]> {
  const deciding = commits.filter((commit) => {
    const message = commitMessage(commit);
    if (commit.parents.length > 1 || readTrailers(message).ids.length > 0) return false;
    return extractMessage(message).decisions.some(hasReason);
  });
  if (deciding.length === 0) return [];
  const ids = forgottenIds(context.repo);
  const forgotten = new ForgottenText(await readFingerprints(context.repo, ids));
  return deciding.flatMap((commit) => {
    const [id, message] = [idFromCommit(commit), commitMessage(commit)];
    if (ids.has(id) || ids.has(lastingId(commit)) || forgotten.remove(message) !== message) return [];
    return pastCommitEntry(context, commit, { id, changes: NO_CHANGES, reverts: [] });
  });
}
