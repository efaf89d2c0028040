import { withHistory } from "@whytrail/capture";
import { pastCommitEntry } from "@whytrail/entry-builder";
import { diffSettings, loadNeededBlobs, revertedShas } from "@whytrail/extract";
import {
  type Commit,
  commitMessage,
  parseCommit,
  type Repo,
  readDiffs,
  shallowBoundary,
} from "@whytrail/git";
import { type ContextEntry, hasReason, readTrailers, type WriteContext } from "@whytrail/history";
import type { Redacted } from "@whytrail/redact";
import { ArchiveWriter } from "../archive.ts";
import type { ImportOptions, OnProgress } from "../types.ts";
import { chooseEntryId, type ImportLedger, isCommitForgotten, readImportLedger } from "./ledger.ts";
import { listCommits, refusePartialClone, resolveRange } from "./range.ts";
import { type OrphanedEntries, readOrphans } from "./rewritten.ts";

export interface GitImport {
  /** In the range, without merges. */
  commits: number;
  imported: number;
  /** Earlier imported entries that were linked again to a commit that was rebased or amended. */
  relinked: number;
  decisions: number;
  bugs: number;
  skipped: { has_entry: number; history_only: number; forgotten: number; shallow: number };
  files: string[];
}

interface ImportRun {
  context: WriteContext;
  ledger: ImportLedger;
  archive: ArchiveWriter;
  orphans: OrphanedEntries;
  result: GitImport;
  /** Commits that HEAD does not reach. */
  elsewhere: ReadonlySet<string>;
  shallow: ReadonlySet<string>;
  progress(): void;
}

/** How many commits one `git diff-tree` reads. Its memory grows with each. */
const BATCH = 1000;

/** Writes entries for the commits in `range` that have none. It rewrites no commit and commits nothing. */
export function importGit(repo: Repo, range: string, options: ImportOptions): Promise<GitImport> {
  return withHistory(repo, async (context, head) => {
    const ends = await resolveRange(repo, range);
    const all = await listCommits(repo, ends);
    const elsewhere = new Set(await listCommits(repo, [...ends, `^${head.oid}`]));
    const ledger = await readImportLedger(repo, await options.linkedEntries());
    return importCommits(context, ledger, { all, elsewhere }, options.onProgress);
  });
}

/** `all` is oldest first. Each new entry is added to `ledger`. */
export async function importCommits(
  context: WriteContext,
  ledger: ImportLedger,
  { all, elsewhere }: { all: readonly string[]; elsewhere: ReadonlySet<string> },
  onProgress: OnProgress | undefined,
): Promise<GitImport> {
  const archive = new ArchiveWriter(context, "git");
  const missing = all.filter((sha) => !ledger.entryIdByCommit.has(sha));
  const skipped = { has_entry: all.length - missing.length, history_only: 0, forgotten: 0, shallow: 0 };
  const result = { commits: all.length, imported: 0, relinked: 0, decisions: 0, bugs: 0, skipped, files: [] };
  if (missing.length > 0) await refusePartialClone(context.repo);
  const orphans = await readOrphans(context.repo, ledger.unreachable, all);
  let done = 0;
  const progress = (): void =>
    onProgress?.({ step: "Importing commits", done: ++done, total: missing.length });
  const run: ImportRun = {
    context,
    ledger,
    archive,
    orphans,
    result,
    elsewhere,
    shallow: shallowBoundary(context.repo),
    progress,
  };
  for (let at = 0; at < missing.length; at += BATCH) await importBatch(run, missing.slice(at, at + BATCH));
  archive.flush();
  return { ...result, files: archive.written };
}

async function importBatch(run: ImportRun, shas: string[]): Promise<void> {
  const { context, ledger, result } = run;
  const skip = (reason: keyof GitImport["skipped"]): void => {
    result.skipped[reason]++;
    run.progress();
  };
  const wanted: { oid: string; parent: string | undefined; commit: Commit }[] = [];
  for (const commit of await Promise.all(shas.map((sha) => readCommit(context, sha)))) {
    if (!commit) continue;
    const reason = reasonToSkip(run, commit);
    if (reason) skip(reason);
    else wanted.push({ oid: commit.oid, parent: commit.parents[0], commit });
  }
  for await (const [{ commit }, diff] of readDiffs(context.repo.root, wanted, diffSettings)) {
    if (diff.files.length === 0 && (await changesTree(context, commit))) {
      skip("history_only");
      continue;
    }
    const id = chooseEntryId(ledger, commit);
    const changes = await loadNeededBlobs(context.store.reader, diff, commit.parents[0]);
    const entry = pastCommitEntry(context, commit, { id, changes, reverts: await revertedIds(run, commit) });
    addImportedEntry(run, commit, ledger.forgottenText.withoutQuotes(entry));
    run.progress();
  }
}

function addImportedEntry(
  { context, ledger, archive, orphans, result }: ImportRun,
  commit: Commit,
  fresh: Redacted<ContextEntry>,
): void {
  const adopted = orphans.adopt(context, fresh);
  const entry = adopted ?? fresh;
  ledger.taken.add(entry.context_id);
  ledger.entryIdByCommit.set(commit.oid, entry.context_id);
  archive.add(entry);
  result[adopted ? "relinked" : "imported"]++;
  if (adopted) return;
  result.decisions += entry.decisions.filter(hasReason).length;
  result.bugs += entry.bugs.length;
}

function reasonToSkip(run: ImportRun, commit: Commit): keyof GitImport["skipped"] | undefined {
  if (isCommitForgotten(run.ledger, commit)) return "forgotten";
  // What it changed is unknown until the clone is deepened, and it is imported then.
  if (run.shallow.has(commit.oid) && commit.parents.length > 0) return "shallow";
  // Its entry is on its own branch, and may hold notes that a second one would hide.
  const hasOwnEntry = run.elsewhere.has(commit.oid) && readTrailers(commitMessage(commit)).ids.length > 0;
  return hasOwnEntry ? "has_entry" : undefined;
}

/** Not through the store, which would keep every commit in memory. */
export async function readCommit({ store }: WriteContext, name: string): Promise<Commit | undefined> {
  const object = await store.reader.read(name);
  return object?.type === "commit" ? parseCommit(object.oid, object.content) : undefined;
}

/** Tells a commit of history files from an empty one, which gets an entry. */
async function changesTree(context: WriteContext, { parents: [parent], tree }: Commit): Promise<boolean> {
  if (parent) return (await readCommit(context, parent))?.tree !== tree;
  return ((await context.store.reader.read(tree))?.content.length ?? 0) > 0;
}

async function revertedIds({ context, ledger }: ImportRun, commit: Commit): Promise<string[]> {
  const targets = await Promise.all(
    revertedShas(commitMessage(commit)).map((sha) => readCommit(context, sha)),
  );
  return [
    ...new Set(
      targets.flatMap((target) => (target && target.parents.length < 2 ? chooseEntryId(ledger, target) : [])),
    ),
  ];
}
