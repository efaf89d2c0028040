import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { pendingLinesAt, redactLocalCopies } from "@whytrail/capture";
import { hidingRules } from "@whytrail/check";
import { git, type Repo } from "@whytrail/git";
import { ForgottenText, readFingerprints, readVerdicts } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import { readIfPresent } from "@whytrail/system";
import { CommitCache } from "../db/commit-cache.ts";
import { createTables } from "../db/create.ts";
import type { Db } from "../db/open.ts";
import { type IndexState, writeIndexState } from "../db/state.ts";
import { eraseHiddenVectors } from "../meaning/erase.ts";
import { applyVerdicts, reviewDecisions } from "../standing/review.ts";
import type { IndexOptions } from "../types.ts";
import { collectSooner } from "./collect-sooner.ts";
import { type Chosen, chooseByFilters, chooseByWords } from "./commits/choose-commits.ts";
import { countUnread, makeEntriesFromLog, paceFor, startReading } from "./commits/entries-from-log.ts";
import { findPullRequestBase } from "./commits/pull-requests.ts";
import { CommitReader, type ReaderSetup } from "./commits/read/commit-reader.ts";
import { syncCommits } from "./commits/sync-commits.ts";
import { WordMatches } from "./commits/word-matches.ts";
import type { Build, Demand, Owed } from "./context.ts";
import { completeEntries } from "./entries/complete-from-message.ts";
import { indexLatestVersions } from "./entries/index-latest.ts";
import { layOverCommits } from "./entries/overlay.ts";
import { syncFiles } from "./entries/sync-files.ts";
import { readAllDecidedLines, removeGuards, updateGuards } from "./guards.ts";
import type { InputSnapshot } from "./inputs/snapshot.ts";
import { findSparseFiles, NO_SPARSE_FILES } from "./inputs/sparse.ts";
import { linkEntriesToCommits } from "./links/link-to-commits.ts";
import { relateEntries } from "./links/relate-entries.ts";
import { shortHash } from "./short-hash.ts";

/** How long indexing may keep the event loop before it lets a server answer other requests. */
const YIELD_EVERY_MS = 50;

/**
 * Brings the index up to `seen`, in one transaction. `known` is undefined for an empty database. Returns undefined,
 * having written nothing, when what is stored must be thrown away first.
 */
export async function syncIndex(
  repo: Repo,
  db: Db,
  known: IndexState | undefined,
  seen: InputSnapshot,
  options: IndexOptions,
  demand: Demand,
): Promise<IndexState | undefined> {
  const redactor = createRedactor(seen.redact);
  const [tip, pullRequestUrl] = await Promise.all([
    git(repo.root, ["rev-parse", "-q", "--verify", "HEAD^{commit}"], { okCodes: [1] }),
    findPullRequestBase(repo, redactor),
  ]);
  const hidden = seen.maybeSparse ? await findSparseFiles(repo, tip) : NO_SPARSE_FILES;
  const tombstones = [...seen.forgotten, ...hidden.forgotten].filter((name) => name.endsWith(".json"));
  const forgotten = new Set(tombstones.map((name) => name.slice(0, -".json".length).toLowerCase()).sort());
  const capturing = seen.hasContext || hidden.hasContext;
  const fingerprints = await readFingerprints(repo, forgotten);
  const rules = shortHash(
    JSON.stringify([seen.redact?.deny ?? [], seen.redact?.allow ?? [], [...forgotten], fingerprints]),
  );
  if (known && known.rules !== rules) {
    removeGuards(repo);
    return undefined;
  }
  if (!known && !db.$client.memory) removeGuards(repo, hidingRules(repo, seen.redact));

  if (demand.pace === "all" && demand.threadScript && known?.unread !== 0) collectSooner();
  if (!known && seen.redact?.deny?.length) redactLocalCopies(repo, redactor);
  const progress = progressReporter(options);
  const shallow = shortHash(String(readIfPresent(join(repo.commonDir, "shallow"))));
  const from = known?.shallow === shallow ? known.tip : "";
  const pending = capturing && tip ? await pendingLinesAt(repo, redactor, tip) : [];
  const cache = new CommitCache(repo, seen.redact, forgotten, fingerprints);
  const reader = await readerFor(demand, { repo, redact: seen.redact, fingerprints });
  const keys = { touched: new Set<string>(), unlinked: new Set<string>(), relinked: new Set<string>() };
  const build: Build = {
    repo,
    db,
    redactor,
    cache,
    reader,
    headMoved: from !== tip,
    forgotten,
    forgottenText: new ForgottenText(fingerprints),
    ...keys,
    progress,
  };
  const text = demand.query?.text?.trim();
  const matches = text ? new WordMatches(text) : undefined;
  db.$client.exec("begin immediate");
  if (!known) createTables(db);
  if (known && known.shallow !== shallow) db.$client.exec("delete from judged");
  await syncCommits(build, {
    from,
    to: tip,
    matches: from ? undefined : matches,
    onListed: async (listed) => {
      if (demand.pace !== "none" && !from)
        await startReading(build, listed, () => (matches ? chooseByWords(matches).whole : []));
    },
  });
  if (!known)
    cache.purge(() =>
      db.$client.prepare<[], string>("select sha from commits where not forgotten").pluck().all(),
    );
  await syncFiles(build, { ...seen, pending }, hidden.files);
  await indexLatestVersions(build);
  let hasChanged = known?.capturing !== capturing || from !== tip || build.unlinked.size > 0;
  await linkEntriesToCommits(build, from !== tip);
  if (await completeEntries(build)) {
    await indexLatestVersions(build);
    await linkEntriesToCommits(build, false);
  }
  await layOverCommits(build);
  demand.pace = paceFor(build, demand.pace);
  let chosen: Chosen = { whole: demand.shas, skimmed: [] };
  if (demand.query && demand.pace !== "all" && countUnread(build) > 0) {
    if (from) await matches?.addHistory(repo, tip);
    chosen = matches ? chooseByWords(matches) : await chooseByFilters(build, tip, demand.query);
  }
  if (await makeEntriesFromLog(build, demand.pace, chosen)) hasChanged = true;
  await indexLatestVersions(build);
  await linkEntriesToCommits(build, false);
  const ruled = readVerdicts(repo);
  const verdicts = shortHash(JSON.stringify(ruled.inForce));
  if (verdicts !== known?.verdicts) {
    hasChanged = true;
    applyVerdicts(db, ruled);
  }
  if (hasChanged) relateEntries(db, ruled.retired);
  const { signature, headStamp, folders } = seen;
  const problems = db.$client.prepare("select count(*) + total(line) from unreadable").pluck().get();
  const revision = `${hasChanged || !known ? randomUUID().slice(0, 8) : known.revision.slice(0, 8)}-${problems}`;
  const unread = countUnread(build);
  const state = {
    rules,
    capturing,
    signature,
    headStamp,
    tip,
    shallow,
    folders,
    unread,
    pullRequestUrl,
    revision,
    guards: known?.guards ?? "",
    verdicts,
  };
  writeIndexState(db, state);
  if (!known && !db.$client.memory) eraseHiddenVectors(repo, db);
  db.$client.exec("commit");
  return state;
}

/** Does what an answer waits for. `state` is that of `seen`. Without `canWrite`, no guard file is written. */
export async function settle(
  { repo, db, options, canWrite }: { repo: Repo; db: Db; options: IndexOptions; canWrite: boolean },
  state: IndexState,
  seen: InputSnapshot,
  { guards, reviews }: Owed,
): Promise<void> {
  const place = { repo, db, progress: progressReporter(options) };
  if (guards) await (canWrite ? updateGuards(place, state, seen.redact) : readAllDecidedLines(place));
  if (reviews.length > 0) await reviewDecisions(place, state.tip, reviews, createRedactor(seen.redact));
}

/** The call's reader, which is replaced if the redaction settings changed meanwhile. */
async function readerFor(demand: Demand, setup: ReaderSetup): Promise<CommitReader> {
  if (demand.reader && isDeepStrictEqual(demand.reader.setup, setup)) return demand.reader;
  await demand.reader?.close();
  demand.reader = new CommitReader(setup, demand.threadScript);
  return demand.reader;
}

function progressReporter({ onProgress }: IndexOptions): Build["progress"] {
  let last = Date.now();
  return async (step, done, total) => {
    if (Date.now() - last < YIELD_EVERY_MS) return;
    onProgress?.(total === undefined ? { step, done } : { step, done, total });
    await yieldToEventLoop();
    last = Date.now();
  };
}
