import { rmSync } from "node:fs";
import { idFromCommit, lastingId } from "@whytrail/entry-builder";
import { type Commit, commitMessage, gitRecords, type Repo } from "@whytrail/git";
import {
  COMMITS_FILE,
  type ContextEntry,
  carriedFolder,
  contextRefs,
  DISTILLED_DIR,
  FORGOTTEN_DIR,
  fingerprintEntry,
  formatTombstone,
  GUARDS_DIR,
  idTime,
  isSafeFileName,
  leftoverFolder,
  listHistoryFiles,
  lowerCaseId,
  PULL_CACHE_DIR,
  parseEntryLine,
  pendingFolder,
  type RawRecord,
  type RecordFolder,
  readRecords,
  recordId,
  statePath,
  TABLE_FILE,
  WorkTreeHistory,
  withoutLines,
} from "@whytrail/history";
import { UserError } from "@whytrail/system";
import { forgetCopies } from "../notes/storage/consumed.ts";
import { dropQuotesOfEntries } from "../quotes/marks.ts";
import { findCommit } from "../seal/git/commits.ts";
import { withHistory } from "./with-history.ts";

/** How many earlier messages are read to tell the project's stock wording from the entry's own. */
const EARLIER_MESSAGES = 500;

/**
 * Deletes every revision of an entry, and stages that with a tombstone, which hides any copy that a merge brings.
 * Pass the entry as search shows it, with its commit.
 */
export function forgetEntry(repo: Repo, entry: ContextEntry): Promise<{ files: string[] }> {
  const id = lowerCaseId(entry);
  if (!isSafeFileName(id))
    throw new UserError("This entry's id cannot name a file. Delete its line by hand.");
  return withHistory(repo, async (context) => {
    const files = new WorkTreeHistory(context);
    const history = files.read(COMMITS_FILE);
    const commit = await findCommit(context.store, entry.git.commit_sha);
    const message = commit ? commitMessage(commit) : "";
    const prints = fingerprintEntry(entry, message, await earlierMessages(repo, commit), context.redactor);
    files.write(`${FORGOTTEN_DIR}/${id}.json`, formatTombstone(id, context.now, prints));
    // An id that was made from a SHA changes with it, so a second tombstone names the commit by what lasts.
    if (commit && idTime(idFromCommit(commit)) === idTime(id))
      files.write(
        `${FORGOTTEN_DIR}/${lastingId(commit)}.json`,
        formatTombstone(lastingId(commit), context.now),
      );
    const removed: string[] = [];
    for (const path of listHistoryFiles(repo)) {
      const content = files.read(path) ?? Buffer.alloc(0);
      const records = await findRecords(content, id);
      if (records.length === 0) continue;
      removed.push(...records.map((record) => record.text));
      const rest = withoutRecords(content, records);
      files.write(path, rest.length > 0 || path === COMMITS_FILE ? rest : undefined);
    }
    if (files.touched.includes(COMMITS_FILE))
      files.renderTable({ earlier: { table: files.read(TABLE_FILE), history } });
    const revisions = [...removed, ...removeFromLocalRecords(repo, id)].flatMap(
      (line) => parseEntryLine(line) ?? [],
    );
    forgetCopies(repo, context.redactor, revisions);
    dropQuotesOfEntries(repo, [id, ...contextRefs(entry)]);
    // Any saved page, answer or guard may hold the text that the entry was made from. The next import asks again.
    for (const folder of [PULL_CACHE_DIR, DISTILLED_DIR, GUARDS_DIR])
      rmSync(statePath(repo, folder), { recursive: true, force: true });
    await files.stage();
    return { files: files.touched };
  });
}

function earlierMessages(repo: Repo, commit: Commit | undefined): Promise<string[]> {
  const log = ["log", "-z", "--no-show-signature", "--format=%B", "--skip=1", `-${EARLIER_MESSAGES}`];
  return commit ? gitRecords(repo.root, [...log, commit.oid, "--"]) : Promise.resolve([]);
}

async function findRecords(content: Buffer, id: string): Promise<RawRecord[]> {
  const found: RawRecord[] = [];
  for await (const batch of readRecords([content])) {
    for (const record of batch) {
      if ("fields" in record && recordId(record.fields).toLowerCase() === id) found.push(record);
    }
  }
  return found;
}

function withoutRecords(content: Buffer, records: readonly RawRecord[]): Buffer {
  let rest = withoutLines(content, new Set(records.map((record) => record.text))).toString("latin1");
  // A record may also share a line with another, or span several.
  for (const { text } of records) {
    const bytes = Buffer.from(text).toString("latin1");
    rest = rest.replaceAll(bytes, "").replaceAll(bytes.replaceAll("\n", "\r\n"), "");
  }
  return Buffer.from(rest, "latin1");
}

/** Removes an entry's lines from the local records, and returns them. */
function removeFromLocalRecords(repo: Repo, id: string): string[] {
  const isOwn = (line: string): boolean => {
    const entry = parseEntryLine(line);
    return entry !== undefined && lowerCaseId(entry) === id;
  };
  const take = <T extends { name: string; lines: string[] }>(folder: RecordFolder<T>): string[] => {
    const records = folder.read(repo).records.filter(({ lines }) => lines.some(isOwn));
    for (const record of records) {
      const lines = record.lines.filter((line) => !isOwn(line));
      if (lines.length > 0) folder.save(repo, { ...record, lines });
      else folder.remove(repo, record.name);
    }
    return records.flatMap(({ lines }) => lines.filter(isOwn));
  };
  return [...take(pendingFolder), ...take(leftoverFolder), ...take(carriedFolder)];
}
