import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { isGuardedFile, linesOfEntry } from "@whytrail/check";
import {
  diffSettings,
  extractCommit,
  extractMessage,
  type Findings,
  loadNeededBlobs,
} from "@whytrail/extract";
import { type Diff, type FileChange, GitError, ObjectReader, type Repo, readDiffs } from "@whytrail/git";
import { type ForgottenText, isHistoryPath, withoutTrailers } from "@whytrail/history";
import type { Redacted, Redactor } from "@whytrail/redact";
import { redactForIndex } from "../../entries/redact-entry.ts";
import { type LoggedCommit, logCommits, logMessages, MAX_MESSAGE } from "../commit-log.ts";
import { ownMergeMessage } from "../merge-message.ts";
import { commitEntry } from "./commit-entry.ts";

/** How much of a commit is read. At the `edge` of a shallow clone that is the message, and the parents are unknown. */
export type Depth = "diff" | "names" | "message" | "edge";

export interface CommitToRead {
  sha: string;
  authored: string;
  depth: Depth;
}

/** A commit's SHA and its entry as redacted JSON, which is empty for a commit that makes none. */
type Described = [sha: string, json: string];

/** While git looks for one commit's blobs, this many more commits are worked on. */
const COMMITS_AHEAD = 32;
/** Git's pipes are emptied only between tasks, and hold the diffs of a few dozen commits. */
const COMMITS_PER_TASK = 8;

/** `redactor`, without a second pass over a message that it has redacted already. */
const passing = (redacted: string, redactor: Redactor): Redactor => ({
  value: (input, keep) => redactor.value(input, keep),
  text: (input) => (input === redacted ? (input as Redacted<string>) : redactor.text(input)),
});

/** Git starts on the diffs at once. The rest of the work waits for `turn`. */
export async function describeAll(
  repo: Repo,
  redactor: Redactor,
  forgotten: ForgottenText,
  commits: readonly CommitToRead[],
  turn?: Promise<void>,
): Promise<Map<string, string>> {
  const entries = new Map<string, string>();
  for await (const [sha, json] of describeCommits(repo, redactor, forgotten, commits, turn)) {
    if (entries.set(sha, json).size % COMMITS_PER_TASK === 0) await yieldToEventLoop();
  }
  return entries;
}

/** Makes an entry of each commit, in no set order. It takes the same few git processes for any number of them. */
async function* describeCommits(
  repo: Repo,
  redactor: Redactor,
  forgotten: ForgottenText,
  commits: readonly CommitToRead[],
  turn: Promise<void> | undefined,
): AsyncGenerator<Described> {
  const dates = new Map(commits.map(({ sha, authored }) => [sha, authored]));
  const at = (depth: Depth): string[] =>
    commits.flatMap((commit) => (commit.depth === depth ? commit.sha : []));
  const describe = (
    commit: LoggedCommit,
    extract: (message: string) => Findings,
    diff: FileChange[] = [],
  ): Described => {
    const { sha } = commit;
    const files = commit.files.filter((path) => !isHistoryPath(path));
    const said = forgotten.remove(commit.message);
    if (commit.message && !said) return [sha, ""];
    // Redact first: extraction splits and shortens text, and half a secret would no longer be recognised.
    const whole = redactor.text(withoutTrailers(said)).slice(0, MAX_MESSAGE);
    const message = commit.isMerge ? ownMergeMessage(whole) : whole;
    const storesOnlyEntries = files.length === 0 && commit.files.length > 0;
    if (storesOnlyEntries || (commit.isMerge && !message)) return [sha, ""];
    const found = forgotten.withoutQuotes(extract(message));
    const entry = commitEntry({ sha, authored: dates.get(sha) ?? "", message, files }, found);
    const record = redactForIndex(entry, redactor);
    return [sha, JSON.stringify({ ...record, lines: linesOfEntry(record.entry, diff) })];
  };
  const [withDiffs, withoutDiffs]: [LoggedCommit[], LoggedCommit[]] = [[], []];
  const needsDiff = new Set(at("diff"));
  for await (const commit of logMessages(repo, [...needsDiff, ...at("message"), ...at("edge")]))
    (needsDiff.has(commit.sha) ? withDiffs : withoutDiffs).push(commit);
  const unread = new Set(withDiffs.map(({ sha }) => sha));
  const objects = new ObjectReader(repo.root);
  // One patch serves both, and extraction must see no more of it than it does in the hook.
  const onlyGuarded = new WeakSet<FileChange>();
  const settings: typeof diffSettings = () => {
    const own = diffSettings();
    return {
      ...own,
      skip: (file) => Boolean(own.skip?.(file)) && !(isGuardedFile(file) && onlyGuarded.add(file)),
    };
  };
  const forExtraction = (file: FileChange): FileChange =>
    onlyGuarded.has(file) ? { ...file, hunks: [], binary: false, partial: true } : file;
  const withDiff = async (commit: LoggedCommit, diff: Diff): Promise<Described> => {
    const changes = await loadNeededBlobs(
      objects,
      { ...diff, files: diff.files.map(forExtraction) },
      commit.parent,
    );
    const files = diff.files.map(({ path }) => path);
    return describe(
      { ...commit, files },
      (message) => extractCommit({ message, changes }, passing(message, redactor)),
      diff.files.filter(isGuardedFile),
    );
  };
  try {
    const pairs = withDiffs.map((commit) => ({ ...commit, oid: commit.sha }));
    const started: Promise<Described>[] = [];
    const finish = async function* (keep: number): AsyncGenerator<Described> {
      for (const pending of started.splice(0, started.length - keep)) {
        const described = await pending;
        unread.delete(described[0]);
        yield described;
      }
    };
    try {
      for await (const [commit, diff] of readDiffs(repo.root, pairs, settings)) {
        await turn;
        if (diff.files.length === 0) continue;
        const pending = withDiff(commit, diff);
        // A failure is thrown when its turn comes.
        pending.catch(() => {});
        if (started.push(pending) > COMMITS_AHEAD) yield* finish(COMMITS_AHEAD);
      }
    } finally {
      yield* finish(0);
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  } finally {
    objects.close();
  }
  await turn;
  for (const commit of withoutDiffs) yield describe(commit, extractMessage);
  // Unread are those whose objects are missing, and those with an empty diff, where names tell whether it only stores entries.
  for (const shas of [at("names"), [...unread]])
    for await (const commit of logCommits(repo, shas)) yield describe(commit, extractMessage);
}
