import type { NormalEntry } from "@whytrail/history";
import { HAS_STORED, NO_ENTRY } from "../../db/schema.ts";
import { logMessages } from "../commits/commit-log.ts";
import { ownMergeMessage } from "../commits/merge-message.ts";
import type { Build } from "../context.ts";
import { withMessageGain } from "./message-gain.ts";
import { REMAINDER, type Remainder, squashRemainder, storeRemainders } from "./squash-remainder.ts";

interface StoredRow {
  key: string;
  version: number;
  json: string;
  /** As it is without its commit's message. */
  plain: string;
}

const STORED = "entries.origin != 'git-log' and not entries.adr";
const STORED_ROW = `entries.key, entries.version, json, coalesce(plain, json) as plain
  from entries cross join versions on versions.id = entries.version`;

/**
 * Lays stored entries over the commits whose entries came or went. A commit that has one makes none of its own, and
 * gives it what the message adds, except that the rest of a host's squash is an entry of its own.
 * Call when entries are linked.
 */
export async function layOverCommits(build: Build): Promise<void> {
  const { db, repo, redactor, forgottenText, touched, relinked } = build;
  if (relinked.size === 0) return;
  const withEntries = markCovered(build);
  const client = db.$client;
  const save = client.prepare("update versions set json = ?, plain = ? where id = ?");
  const markForReindex = client.prepare("update entries set version = 0 where key = ?");
  const show = (row: StoredRow, json: string): void => {
    if (json === row.json) return;
    save.run(json, json === row.plain ? null : row.plain, row.version);
    markForReindex.run(row.key);
    touched.add(row.key);
  };
  // A squash that whytrail made comes before its parts, and else the latest work speaks for the commit.
  const linked = client.prepare<[string], StoredRow>(`select ${STORED_ROW} where sha = ? and ${STORED}
    order by exists (select 1 from claims where entry = entries.id and kind = 'squashes') desc, time desc, entries.key`);
  const parts = client.prepare<[string], StoredRow>(`select ${STORED_ROW} where entries.key in (
    select ref from entries cross join claims on claims.entry = entries.id where sha = ? and kind = 'squashes')`);
  const withoutMessage = client.prepare<[], StoredRow>(`select ${STORED_ROW}
    where entries.key in (select key from versions where plain is not null)
    and not exists (select 1 from commits where commits.sha = entries.sha and not forgotten)`);
  for (const row of withoutMessage.all()) show(row, row.plain);
  const remainders = new Map<string, Remainder>();
  let done = 0;
  for await (const { sha, message, isMerge } of logMessages(repo, withEntries)) {
    const rows = linked.all(sha);
    const told = [...rows, ...parts.all(sha)].map(({ plain }): NormalEntry => JSON.parse(plain));
    const said = forgottenText.remove(message);
    const own = isMerge ? ownMergeMessage(said) : said;
    const named = told.slice(0, rows.length).findIndex(({ entry }) => own.startsWith(entry.summary));
    const taker = Math.max(named, 0);
    const record = named < 0 ? squashRemainder(build, sha, own, told) : undefined;
    if (record) remainders.set(sha, { record, told });
    const gained = !record && told[taker] && withMessageGain(told[taker], told, own, redactor);
    for (const [at, row] of rows.entries())
      show(row, gained && at === taker ? JSON.stringify(gained) : row.plain);
    await build.progress("Comparing entries with their commits", ++done, withEntries.length);
  }
  await storeRemainders(build, remainders);
}

/** Drops the entry made from a commit that now has a stored one, and the reverse. Returns those whose message counts. */
function markCovered({ db: { $client: client }, touched, relinked }: Build): string[] {
  // A cherry-pick that was merged back is a second copy of a commit, and its entry is linked to the first.
  const find = client.prepare<
    [string],
    { version: number | null; forgotten: number; hasOwn: number; isCopy: number; hasRemainder: number }
  >(`select version, forgotten,
      exists (select 1 from entries where entries.sha = commits.sha and ${STORED}) as hasOwn,
      exists (select 1 from mentions cross join entries on entries.key = mentions.key
        cross join commits first on first.sha = entries.sha
        where mentions.sha = commits.sha and kind = 'added' and ${STORED} and first.title = commits.title) as isCopy,
      exists (select 1 from versions where id = commits.version and hash glob '${REMAINDER}*') as hasRemainder
    from commits where sha = ?`);
  const save = client.prepare("update commits set version = ?, unread = ? where sha = ?");
  const keyOf = client.prepare<[number], string>("select key from versions where id = ?").pluck();
  const unplace = client.prepare("delete from places where version = ?");
  const withEntries: string[] = [];
  for (const sha of relinked) {
    const commit = find.get(sha);
    if (!commit || commit.forgotten) continue;
    const { version, hasOwn, isCopy, hasRemainder } = commit;
    if (hasOwn) withEntries.push(sha);
    const isCovered = Boolean(hasOwn || isCopy);
    if (!hasRemainder && isCovered === (version === HAS_STORED)) continue;
    if (version !== null && version > NO_ENTRY) {
      touched.add(keyOf.get(version) ?? "");
      unplace.run(version);
    }
    save.run(isCovered ? HAS_STORED : null, Number(!isCovered), sha);
  }
  relinked.clear();
  return withEntries;
}
