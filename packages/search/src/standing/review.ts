import { type Guard, guardsOfEntry } from "@whytrail/check";
import { GitError } from "@whytrail/git";
import { type NormalEntry, readVerdicts, type Verdicts } from "@whytrail/history";
import type { Redactor } from "@whytrail/redact";
import type { Workplace } from "../build/context.ts";
import { diffsAtHand, readDecidedLines } from "../build/decided-lines.ts";
import { LINES } from "../check/read-guards.ts";
import type { Db } from "../db/open.ts";
import { placeholders } from "../db/placeholders.ts";
import { doubts } from "../db/schema.ts";
import { isAffected } from "./affected.ts";
import { Head } from "./head.ts";
import { type Doubt, judge } from "./judge.ts";

/** From this weight up a decision was noted, or says why not. Others were picked out of prose, and are many. */
const STATED = 4;
/** For more entries than this, one search of HEAD is quicker than a look at what changed since each. */
const MANY = 8;

interface Due {
  id: number;
  sha: string | null;
  created: string;
  weight: number;
  /** Its last judgement, if any: see the table `judged`. */
  tip: string | null;
  thorough: number | null;
}

/**
 * Holds these entries' decisions against HEAD, and keeps what speaks against them in `doubts`. Each is saved when it is
 * done, so a caller that gives up loses nothing. No result depends on which others are judged with it.
 */
export async function reviewDecisions(
  place: Workplace,
  tip: string,
  ids: readonly number[],
  redactor: Redactor,
): Promise<void> {
  const { repo, db } = place;
  const client = db.$client;
  const due = client
    .prepare<[string], Due>(`select id, sha, created, weight, tip, thorough from entries
      left join judged on entry = id where id in (select value from json_each(?)) order by tip, seq desc`)
    .all(JSON.stringify(ids));
  const isAtHand = await diffsAtHand(place);
  await readDecidedLines(
    place,
    due.map(({ id }) => id),
    isAtHand,
  );
  const head = new Head(repo, tip);
  const guardsOf = guardReader(db);
  const save = judgementSaver(db, tip, readVerdicts(repo));
  const doubtsOf = client.prepare<[number], Doubt & { isLost: number }>(
    "select *, sha is not null and sha not in (select sha from commits) as isLost from doubts where entry = ?",
  );
  const isMany = due.filter((one) => one.tip === null && one.weight >= STATED).length > MANY;

  const stillHolds = async (entry: Due, guards: Guard[], isThorough: boolean): Promise<boolean> => {
    if (!entry.tip || entry.thorough !== Number(isThorough)) return false;
    const known = doubtsOf.all(entry.id);
    // Such a conflict counts only while its commit is a recent one.
    if (known.some(({ isLost, kind }) => isLost || (!isThorough && kind !== "gone"))) return false;
    // The commit that was HEAD may have been pruned.
    return !(await isAffected(head, entry.tip, guards, known).catch(whenObjectsLack(true)));
  };
  const review = async (entry: Due): Promise<void> => {
    const guards = guardsOf(entry).filter(
      ({ lines, decision }) => lines || decision.rejected_alternatives.length > 0,
    );
    if (guards.length === 0 || entry.sha === tip) return save(entry.id, null, []);
    const isThorough = entry.weight >= STATED || !entry.sha || (await head.recent()).commits.has(entry.sha);
    if (isAtHand(tip) && (await stillHolds(entry, guards, isThorough))) return save(entry.id, isThorough);
    const base = entry.sha ?? (await head.commitAt(entry.created));
    if (!base || !isAtHand(base)) return save(entry.id, null, []);
    const found: Doubt[] = [];
    for (const guard of guards) {
      const isSuspect = isThorough
        ? await head.usesRejected(guard, base, isMany)
        : await head.conflictsLately(guard);
      found.push(...(await judge(head, { guard, base, isSuspect, isThorough }, redactor)));
    }
    save(entry.id, isThorough, found);
  };
  try {
    for (const [at, entry] of due.entries()) {
      // A repository that lacks objects can still be searched. The entry is tried again when HEAD moves.
      if ((await review(entry).catch(whenObjectsLack(false))) === false) save(entry.id, null);
      await place.progress("Holding decisions against the code", at, due.length);
    }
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

const whenObjectsLack =
  (value: boolean) =>
  (error: unknown): boolean => {
    if (error instanceof GitError) return value;
    throw error;
  };

/** Decisions that have ended are judged with the others, since that can be taken back. */
function guardReader({ $client: client }: Db): (entry: Due) => Guard[] {
  const find = client.prepare<[number], { json: string; lines: string | null }>(
    `select versions.json, ${LINES} as lines from entries join versions on versions.id = version where entries.id = ?`,
  );
  return ({ id, sha }) => {
    const row = find.get(id);
    const { entry }: NormalEntry = JSON.parse(row?.json ?? "");
    return guardsOfEntry(entry, JSON.parse(row?.lines ?? "null") ?? undefined, sha ?? undefined);
  };
}

/** Without `found`, the entry keeps its doubts. */
function judgementSaver(
  db: Db,
  tip: string,
  { inForce }: Verdicts,
): (entry: number, isThorough: boolean | null, found?: readonly Doubt[]) => void {
  const client = db.$client;
  const covered = new Set(inForce.flatMap(({ covers }) => covers));
  const mark = client.prepare("insert or replace into judged (entry, tip, thorough) values (?, ?, ?)");
  const clear = client.prepare("delete from doubts where entry = ?");
  const insert = db
    .insert(doubts)
    .values(placeholders("entry", "key", "kind", "path", "line", "option", "sha", "prints", "open"))
    .prepare();
  return client.transaction((entry: number, isThorough: boolean | null, found?: readonly Doubt[]) => {
    mark.run(entry, tip, isThorough === null ? null : Number(isThorough));
    if (found) clear.run(entry);
    for (const doubt of found ?? []) {
      const prints: string[] = JSON.parse(doubt.prints);
      insert.run({ entry, ...doubt, open: !prints.some((print) => covered.has(print)) });
    }
  });
}
