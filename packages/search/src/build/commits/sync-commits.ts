import { GitError, gitRecords, streamGit } from "@whytrail/git";
import { readTime, stableId } from "@whytrail/history";
import { sql } from "drizzle-orm";
import { dropIndexes } from "../../db/create.ts";
import { insertRows } from "../../db/insert-rows.ts";
import { commits, entries, mentions, places, reversals, versions } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import { mentionKey } from "../entries/redact-entry.ts";
import { BUFFERED, OFFLINE, PLAIN_LOG } from "../git-options.ts";
import { childrenFirst, type GraphCommit, numberer } from "./commit-order.ts";
import { markForgottenCommits } from "./forgotten.ts";
import { readMessage } from "./message-facts.ts";
import { nulRecords } from "./nul-records.ts";
import { markMergedCommits, numberMergedCommits } from "./pull-requests.ts";
import type { WordMatches } from "./word-matches.ts";

/**
 * The room in `seq` for one update. Git lists the newest commit first, so each update numbers downwards from this
 * far above the last.
 */
const SEQ_RANGE = 2 ** 24;
/** What git prints for any commit whose date is not broken. */
const SOUND_DATE = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:Z|[+-][01]\d:[0-5]\d)$/;

export interface HeadMove {
  /** The tip that the index was built from. Empty when all commits must be read again. */
  from: string;
  to: string;
  /** Is given every message. Only for when all commits are read again. */
  matches?: WordMatches | undefined;
  /** Is given the new commits, newest first, before they are stored. */
  onListed(listed: readonly CommitRow[]): Promise<void>;
}

/** Makes `commits` the commits that HEAD reaches, reading only the difference. */
export async function syncCommits(build: Build, move: HeadMove): Promise<void> {
  const { from, to } = move;
  if (from && from === to) return;
  const left = from && to ? await commitsNoLongerReached(build, from, to) : undefined;
  removeCommits(
    build,
    left ??
      build.db
        .select({ sha: commits.sha })
        .from(commits)
        .all()
        .map(({ sha }) => sha),
  );
  if (to) await addCommits(build, left ? [to, `^${from}`] : [to], move);
}

/** The commits that the old tip reached and the new one does not. Undefined when git no longer has the old tip. */
async function commitsNoLongerReached(
  { repo }: Build,
  from: string,
  to: string,
): Promise<string[] | undefined> {
  try {
    return await gitRecords(repo.root, ["rev-list", from, `^${to}`, "--"], OFFLINE);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

function removeCommits({ db, touched, unlinked }: Build, shas: string[]): void {
  if (shas.length === 0) return;
  const gone = sql`(select value from json_each(${JSON.stringify(shas)}))`;
  const described = sql`(select version from commits where sha in ${gone})`;
  for (const { key } of db.select({ key: entries.key }).from(entries).where(sql`sha in ${gone}`).all())
    unlinked.add(key);
  for (const { key } of db.select({ key: versions.key }).from(versions).where(sql`id in ${described}`).all())
    touched.add(key);
  db.delete(places).where(sql`version in ${described}`).run();
  // The lines that a commit added are slow to find, so they are kept for when its branch comes back.
  db.delete(mentions).where(sql`sha in ${gone} and kind != 'added'`).run();
  for (const table of [reversals, commits]) db.delete(table).where(sql`sha in ${gone}`).run();
}

export interface CommitRow extends GraphCommit {
  sha: string;
  seq: number;
  authored: string;
  author: string;
  email: string;
  title: number;
}

async function addCommits(build: Build, range: string[], { matches, onListed }: HeadMove): Promise<void> {
  const { db, repo, unlinked, forgotten } = build;
  const client = db.$client;
  const listed = childrenFirst(await listCommits(build, range, matches));
  await onListed(listed);
  const ceiling = (client.prepare<[], number>("select max(seq) from commits").pluck().get() ?? 0) + SEQ_RANGE;
  for (const [at, row] of listed.entries()) row.seq = ceiling - at;
  const isWhole = range.length === 1;
  if (isWhole) numberMergedCommits(listed);
  const oldestMerge = listed.findLast(({ parents, pr }) => parents.length > 1 && pr);
  const stating = client
    .prepare<[string, string], string>("select key from entries where stated between ? and ?")
    .pluck();
  const hasEntries = client.prepare("select 1 from entries").get() !== undefined;
  const restoreIndexes = isWhole ? dropIndexes(db, "commits") : undefined;
  const insert = `insert or ignore into commits
    (sha, seq, authored, author, email, merge, pr, title, scanned, forgotten, unread)`;
  // Rows go in fastest in the order of their key.
  insertRows(
    client,
    insert,
    listed.toReversed(),
    ({ sha, seq, authored, author, email, parents, pr, title }) => {
      const isForgotten = Number(forgotten.size > 0 && forgotten.has(stableId(sha, authored)));
      return [
        sha,
        seq,
        authored,
        author,
        email,
        Number(parents.length > 1),
        pr,
        title,
        0,
        isForgotten,
        1 - isForgotten,
      ];
    },
  );
  for (const { sha } of hasEntries ? listed : [])
    for (const key of stating.all(sha.slice(0, 7), sha)) unlinked.add(key);
  restoreIndexes?.();
  const kept = `from mentions where kind = 'added' and sha in (select sha from commits where seq > ${ceiling - SEQ_RANGE})`;
  // Both statements look up every new commit.
  if (client.prepare("select 1 from mentions where kind = 'added'").get()) {
    for (const key of client.prepare<[], string>(`select key ${kept}`).pluck().all()) unlinked.add(key);
    client.exec(`update commits set scanned = 1 where sha in (select sha ${kept})`);
  }
  await markForgottenCommits(build, range, listed);
  if (oldestMerge && !isWhole) await markMergedCommits({ db, repo }, range[0] as string, oldestMerge.sha);
}

/** Stores what the messages say of entries and of other commits, and returns the rest. */
async function listCommits(
  build: Build,
  range: string[],
  matches: WordMatches | undefined,
): Promise<CommitRow[]> {
  const { db, repo, redactor, unlinked } = build;
  const mention = db.$client.prepare("insert into mentions (key, sha, kind) values (?, ?, ?)");
  const reversal = db.$client.prepare("insert into reversals (sha, ref) values (?, ?)");
  const hasEntries = db.$client.prepare("select 1 from entries").get() !== undefined;
  const names = new Map<string, string>();
  const clean = (name: string): string => {
    let redacted = names.get(name);
    if (redacted === undefined) {
      redacted = redactor.text(name);
      names.set(name, redacted);
    }
    return redacted;
  };
  // The message is a record of its own, so that what is kept of the header does not keep it in memory.
  const log = [...PLAIN_LOG, "--format=%H %P%n%aI%n%aN%n%aE%x00%B", ...range, "--"];
  const rows: CommitRow[] = [];
  const numberOf = numberer();
  let header: string | undefined;
  for await (const batch of nulRecords(streamGit(repo.root, log, BUFFERED))) {
    for (const record of batch) {
      if (header === undefined) {
        header = record;
        continue;
      }
      const [ids = "", date = "", name = "", email = ""] = header.split("\n");
      header = undefined;
      const [sha = "", ...parents] = ids.trimEnd().split(" ");
      const { title, pr, reverts, ids: named } = readMessage(record);
      rows.push({
        sha,
        id: numberOf(sha),
        parents: parents.map(numberOf),
        pr,
        title,
        seq: 0,
        authored: SOUND_DATE.test(date) ? date : (readTime(date) ?? ""),
        author: clean(name),
        email: clean(email),
      });
      matches?.add(sha, record);
      for (const ref of reverts) reversal.run(sha, ref);
      for (const [key, kind] of named) {
        mention.run(mentionKey(key), sha, kind);
        if (hasEntries) unlinked.add(key);
      }
    }
    await build.progress("Reading commits", rows.length);
  }
  return rows;
}
