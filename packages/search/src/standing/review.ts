import type { Guard } from "@whytrail/check";
import { GitError } from "@whytrail/git";
import type { Verdicts } from "@whytrail/history";
import { depthFinder } from "../build/commits/entries-from-log.ts";
import type { Build } from "../build/context.ts";
import { readGuards } from "../check/read-guards.ts";
import type { Db } from "../db/open.ts";
import { placeholders } from "../db/placeholders.ts";
import { doubts } from "../db/schema.ts";
import type { IndexState } from "../db/state.ts";
import { Head } from "./head.ts";
import { type Doubt, judge } from "./judge.ts";
import { CAUSE, queueAll, queueTouched } from "./queue.ts";

/** One update judges so many entries and reads so many diffs, the weightiest first. The rest wait for the next. */
const MAX_ENTRIES = 1500;
const MAX_DIFFS = 60;
/** From this weight up a decision was noted, or says why not. Others were picked out of prose, and are many. */
const STATED = 4;
/** Those others get a diff read only if they are of the last so many commits, or a new commit conflicts with them. */
const RECENT_COMMITS = 100;

interface Waiting {
  id: number;
  key: string;
  sha: string | null;
  seq: number;
  created: string;
  weight: number;
  cause: number;
}

/** Holds the decisions that may be affected against HEAD, and keeps what speaks against them in `doubts`. False when none was due. */
export async function reviewDecisions(
  build: Build,
  state: IndexState,
  { from, isQuick }: { from: string; isQuick: boolean },
): Promise<boolean> {
  const { repo, db } = build;
  if (!state.tip || !db.$client.prepare("select 1 from entries where weight > 0").get()) return false;
  const head = new Head(repo, state.tip);
  try {
    if (!from) queueAll(db);
    else if (from !== state.tip)
      await queueTouched(repo, db, head, from).catch((error: unknown) => {
        // The commit that was HEAD may have been pruned.
        if (!(error instanceof GitError)) throw error;
        queueAll(db);
      });
    const waiting = listWaiting(db, isQuick || state.unread > 0);
    if (waiting.length > 0) await judgeWaiting(build, state, head, waiting);
    return waiting.length > 0;
  } catch (error) {
    // A repository that lacks objects can still be searched. The decisions go on waiting.
    if (!(error instanceof GitError)) throw error;
    return true;
  } finally {
    head.close();
  }
}

/** Opens the doubts that no confirmation or dismissal covers, and closes the others. */
export function applyVerdicts({ $client: client }: Db, { inForce }: Verdicts): void {
  const isOpen =
    "not exists (select 1 from json_each(prints) where value in (select value from json_each(@covered)))";
  client
    .prepare(`update doubts set open = ${isOpen} where open != ${isOpen}`)
    .run({ covered: JSON.stringify(inForce.flatMap(({ covers }) => covers)) });
}

function listWaiting({ $client: client }: Db, isInHaste: boolean): Waiting[] {
  return client
    .prepare<[], Waiting>(`select id, key, sha, seq, created, weight, cause
      from unjudged cross join entries on id = entry
      where status = 'active' and under is null
        ${isInHaste ? `and (weight >= ${STATED} or cause != ${CAUSE.isNew})` : ""}
      order by cause = ${CAUSE.isSuspect} desc, weight desc, time desc limit ${MAX_ENTRIES}`)
    .all();
}

async function judgeWaiting(build: Build, state: IndexState, head: Head, waiting: Waiting[]): Promise<void> {
  const { db, redactor } = build;
  const client = db.$client;
  // What HEAD itself decided, nothing has changed yet.
  const earlier = waiting.filter(({ sha }) => sha !== state.tip);
  const toRead = earlier.length > 0 ? await depthFinder(build) : undefined;
  // In a partial clone, an old file would have to be fetched.
  const isAtHand = (sha: string): boolean => toRead?.({ sha, authored: "", merge: 0 }).depth === "diff";
  const guards = new Map<string, Guard[]>(earlier.map(({ key }) => [key, []]));
  for (const guard of readGuards(db, state, guards.keys()))
    guards.get(guard.context_id.toLowerCase())?.push(guard);
  const recent = client
    .prepare<[], number>(`select seq from commits order by seq desc limit 1 offset ${RECENT_COMMITS}`)
    .pluck()
    .get();
  const isThorough = ({ weight, seq }: Waiting): boolean =>
    weight >= STATED || recent === undefined || seq > recent;
  const rejects = ({ key }: Waiting): Guard[] =>
    guards.get(key)?.filter(({ decision }) => decision.rejected_alternatives.length > 0) ?? [];
  const unscanned = earlier.filter(
    (one) => one.cause >= CAUSE.isNew && isThorough(one) && rejects(one).length > 0,
  );
  const [oldest] = unscanned.toSorted((a, b) => Number(!b.sha) - Number(!a.sha) || a.seq - b.seq);
  const inUse =
    oldest && isAtHand(state.tip)
      ? await head.usesRejected(unscanned.flatMap(rejects), oldest.sha ?? undefined)
      : new Set();
  const isDoubted = client.prepare("select 1 from doubts where entry = ? and kind != 'gone'");
  const save = doubtSaver(db);
  for (const [at, entry] of waiting.entries()) {
    if (head.diffsRead >= MAX_DIFFS) return;
    const isSuspect = entry.cause === CAUSE.isSuspect || isDoubted.get(entry.id) !== undefined;
    const found: Doubt[] = [];
    for (const guard of guards.get(entry.key) ?? []) {
      const hearing = { guard, isSuspect: isSuspect || inUse.has(guard.id), isThorough: isThorough(entry) };
      const base = (hearing.isSuspect || guard.lines) && (entry.sha ?? (await head.commitAt(entry.created)));
      if (base && isAtHand(base)) found.push(...(await judge(head, { ...hearing, base }, redactor)));
    }
    save(entry.id, found);
    await build.progress("Holding decisions against the code", at, waiting.length);
  }
}

function doubtSaver(db: Db): (entry: number, found: readonly Doubt[]) => void {
  const deletions = ["doubts", "unjudged"].map((table) =>
    db.$client.prepare(`delete from ${table} where entry = ?`),
  );
  const insert = db
    .insert(doubts)
    .values({
      ...placeholders("entry", "key", "kind", "path", "line", "option", "sha", "prints"),
      open: true,
    })
    .prepare();
  return (entry, found) => {
    for (const deletion of deletions) deletion.run(entry);
    for (const doubt of found) insert.run({ entry, ...doubt });
  };
}
