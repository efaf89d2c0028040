import type { Db } from "../db/open.ts";

/** The ids of each commit's entries, a squash before its parts. Nothing else of them is loaded. */
export function listLinked(db: Db): Map<string, string[]> {
  const rows = db.$client.prepare<[], { sha: string; key: string }>(
    "select sha, key from entries where sha is not null and origin != 'git-log' order by under is not null, key",
  );
  const linked = new Map<string, string[]>();
  for (const { sha, key } of rows.iterate()) linked.set(sha, linked.get(sha)?.concat(key) ?? [key]);
  return linked;
}
