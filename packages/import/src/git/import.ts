import { withHistory } from "@whytrail/capture";
import { diffSettings, revertedShas, withContents } from "@whytrail/extract";
import { type Commit, commitMessage, parseCommit, type Repo, readDiffs } from "@whytrail/git";
import { type ContextEntry, readTrailers, type SealContext } from "@whytrail/history";
import type { Redacted } from "@whytrail/redact";
import { ArchiveWriter } from "../archive.ts";
import type { ImportOptions, OnProgress } from "../types.ts";
import { importedEntry } from "./entry.ts";
import { idFor, isForgotten, type Ledger, readLedger } from "./ledger.ts";
import { listCommits, requireOldFiles, resolveRange, shallowEnds } from "./range.ts";
import { type Orphans, readOrphans } from "./rewritten.ts";

export interface GitImport {
  /** In the range, without merges. */
  commits: number;
  imported: number;
  /** Entries that followed their commit through a rebase or an amend. */
  relinked: number;
  decisions: number;
  bugs: number;
  skipped: { has_entry: number; history_only: number; forgotten: number; shallow: number };
  files: string[];
}

interface Run {
  context: SealContext;
  ledger: Ledger;
  archive: ArchiveWriter;
  orphans: Orphans;
  result: GitImport;
  /** Commits that HEAD does not reach. */
  elsewhere: ReadonlySet<string>;
  shallow: ReadonlySet<string>;
  progress(): void;
}

/** Commits to one `git diff-tree`, whose memory grows with each. */
const BATCH = 1000;

/** Writes entries for the commits in `range` that have none. It rewrites no commit and commits nothing. */
export function importGit(repo: Repo, range: string, options: ImportOptions): Promise<GitImport> {
  return withHistory(repo, async (context, head) => {
    const ends = await resolveRange(repo, range);
    const all = await listCommits(repo, ends);
    const elsewhere = new Set(await listCommits(repo, [...ends, `^${head.oid}`]));
    const ledger = await readLedger(repo, await options.linkedEntries());
    return importCommits(context, ledger, { all, elsewhere }, options.onProgress);
  });
}

/** `all` is oldest first. The ledger learns of each new entry. */
export async function importCommits(
  context: SealContext,
  ledger: Ledger,
  { all, elsewhere }: { all: readonly string[]; elsewhere: ReadonlySet<string> },
  onProgress: OnProgress | undefined,
): Promise<GitImport> {
  const archive = new ArchiveWriter(context, "git");
  const due = all.filter((sha) => !ledger.described.has(sha));
  const skipped = { has_entry: all.length - due.length, history_only: 0, forgotten: 0, shallow: 0 };
  const result = { commits: all.length, imported: 0, relinked: 0, decisions: 0, bugs: 0, skipped, files: [] };
  if (due.length > 0) await requireOldFiles(context.repo);
  const orphans = await readOrphans(context.repo, ledger.astray, all);
  let done = 0;
  const progress = (): void => onProgress?.({ step: "Importing commits", done: ++done, total: due.length });
  const run: Run = {
    context,
    ledger,
    archive,
    orphans,
    result,
    elsewhere,
    shallow: shallowEnds(context.repo),
    progress,
  };
  for (let at = 0; at < due.length; at += BATCH) await importBatch(run, due.slice(at, at + BATCH));
  archive.flush();
  return { ...result, files: archive.written };
}

async function importBatch(run: Run, shas: string[]): Promise<void> {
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
    const id = idFor(ledger, commit);
    const changes = await withContents(context.store.reader, diff);
    const entry = importedEntry(context, commit, { id, changes, reverts: await revertedIds(run, commit) });
    record(run, commit, entry);
    run.progress();
  }
}

function record(
  { context, ledger, archive, orphans, result }: Run,
  commit: Commit,
  fresh: Redacted<ContextEntry>,
): void {
  const adopted = orphans.adopt(context, fresh);
  const entry = adopted ?? fresh;
  ledger.taken.add(entry.context_id);
  ledger.described.set(commit.oid, entry.context_id);
  archive.add(entry);
  result[adopted ? "relinked" : "imported"]++;
  if (adopted) return;
  result.decisions += entry.decisions.length;
  result.bugs += entry.bugs.length;
}

function reasonToSkip(run: Run, commit: Commit): keyof GitImport["skipped"] | undefined {
  if (isForgotten(run.ledger, commit)) return "forgotten";
  // What it changed is unknown until the clone is deepened, and it is imported then.
  if (run.shallow.has(commit.oid) && commit.parents.length > 0) return "shallow";
  // Its entry is on its own branch, and may hold notes that a second one would hide.
  const isSealed = run.elsewhere.has(commit.oid) && readTrailers(commitMessage(commit)).ids.length > 0;
  return isSealed ? "has_entry" : undefined;
}

/** Not through the store, which would keep every commit in memory. */
export async function readCommit({ store }: SealContext, name: string): Promise<Commit | undefined> {
  const object = await store.reader.read(name);
  return object?.type === "commit" ? parseCommit(object.oid, object.content) : undefined;
}

/** Tells a commit of history files from an empty one, which gets an entry. */
async function changesTree(context: SealContext, { parents: [parent], tree }: Commit): Promise<boolean> {
  if (parent) return (await readCommit(context, parent))?.tree !== tree;
  return ((await context.store.reader.read(tree))?.content.length ?? 0) > 0;
}

async function revertedIds({ context, ledger }: Run, commit: Commit): Promise<string[]> {
  const targets = await Promise.all(
    revertedShas(commitMessage(commit)).map((sha) => readCommit(context, sha)),
  );
  return [
    ...new Set(
      targets.flatMap((target) => (target && target.parents.length < 2 ? idFor(ledger, target) : [])),
    ),
  ];
}
