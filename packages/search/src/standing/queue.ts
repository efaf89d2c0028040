// Which decisions must be held against HEAD again. The cost follows what changed, not the size of the history.
import { changeKeys, findConflicts, GuardFile } from "@whytrail/check";
import type { Repo } from "@whytrail/git";
import type { Db } from "../db/open.ts";
import type { Head } from "./head.ts";

/** Why an entry waits in `unjudged`. A greater cause includes the lesser ones. */
export const CAUSE = { linesTouched: 0, isNew: 1, isSuspect: 2 } as const;

/** Of the decisions that share a word with a change, so many of the newest are looked at. */
const PER_KEY = 200;

function queue({ $client: client }: Db, cause: number, condition: string, ...values: string[]): void {
  client
    .prepare(`insert into unjudged (entry, cause) select id, ${cause} from entries
      where ${condition} and decisions > 0 and (+sha is not null or standalone)
      on conflict (entry) do update set cause = max(cause, excluded.cause)`)
    .run(...values);
}

/** Call while `changed_guards` is still filled. */
export const queueChanged = (db: Db): void =>
  queue(db, CAUSE.isNew, "id in (select entry from changed_guards)");

export const queueAll = (db: Db): void => queue(db, CAUSE.isNew, "1");

/** A decision is not judged while it is retired or replaced, and that may be about to end. */
export const queueEnded = (db: Db): void => queue(db, CAUSE.isNew, "id in (select entry from replaced)");

/** The decisions that the move of HEAD from `from` may have hurt or healed. */
export async function queueTouched(repo: Repo, db: Db, head: Head, from: string): Promise<void> {
  const change = await head.since(from);
  const among = "(select value from json_each(?))";
  const keysOf = (guards: { context_id: string }[]): string =>
    JSON.stringify(guards.map(({ context_id }) => context_id.toLowerCase()));
  const [file, keys] = [new GuardFile(repo, "indexed"), changeKeys(change)];
  const candidates = file.find(keys, PER_KEY);
  // A line that is added may be a decided one that returns, in whichever file.
  const restoring = [...keys].flatMap((key) => (key.startsWith("+") ? `-${key.slice(1)}` : []));
  const isDoubted = "id in (select entry from doubts)";
  queue(db, CAUSE.linesTouched, `key in ${among} and ${isDoubted}`, keysOf(file.find(restoring, PER_KEY)));
  queue(db, CAUSE.linesTouched, `key in ${among}`, keysOf(candidates.filter(({ lines }) => lines)));
  queue(db, CAUSE.isSuspect, `key in ${among}`, keysOf(await findConflicts(change, candidates)));
  const paths = JSON.stringify(change.files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
  const isStale = `path in ${among} or sha is not null and sha not in (select sha from commits)`;
  queue(db, CAUSE.linesTouched, `id in (select entry from doubts where ${isStale})`, paths);
}
