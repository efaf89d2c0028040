import type { Db } from "./open.ts";

const asked = new WeakMap<Db, Set<string>>();

/** Says that an answer rests on these commits. If some are still unread, they are read and the answer is made again. */
export function askForCommits(db: Db, shas: Iterable<string>): void {
  const all = asked.get(db) ?? new Set();
  for (const sha of shas) all.add(sha);
  asked.set(db, all);
}

/** The unread commits that were asked for since the last call, in that order. */
export function takeAskedCommits(db: Db): string[] {
  const shas = [...(asked.get(db) ?? [])];
  asked.delete(db);
  if (shas.length === 0) return [];
  const isUnread = db.$client.prepare("select 1 from commits where sha = ? and unread");
  return shas.filter((sha) => isUnread.get(sha));
}
