import { and, isNull, ne, sql } from "drizzle-orm";
import { type commits, entries, type MentionKind } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import { mentionKey } from "../entries/redact-entry.ts";
import { guardRenewer } from "../guards.ts";
import { scanAdditions } from "./added-lines.ts";
import { chooseCommit, needsDiffs } from "./choose-commit.ts";

/**
 * Of the commits that have a Context-Id trailer, only the newest this many have their diffs searched for other
 * entries' lines.
 */
const RECENT_COMMITS = 200;

type EntryRow = Pick<
  typeof entries.$inferSelect,
  "id" | "created" | "stated" | "origin" | "sha" | "decisions"
> & {
  trusted: number;
  standalone: number;
};
type CommitRow = Pick<typeof commits.$inferSelect, "sha" | "seq" | "authored" | "author" | "email">;

/** Finds the commit of each entry that is new, or that the commits that came or went may concern. */
export async function linkEntriesToCommits(build: Build, headMoved: boolean): Promise<void> {
  const { db, unlinked } = build;
  const suspects = new Set<string>();
  await linkPass(build, suspects);
  const hasNoCommit = and(isNull(entries.sha), ne(entries.origin, "pending"), sql`not standalone`);
  const someLackCommit =
    db.select({ id: entries.id }).from(entries).where(hasNoCommit).limit(1).get() !== undefined;
  const isUnsure = suspects.size > 0;
  const hasNoTrailer = sql`not exists (select 1 from mentions where mentions.sha = commits.sha and kind = 'trailer')`;
  const isRecent = sql`sha in (select sha from commits order by seq desc limit ${RECENT_COMMITS})`;
  // A merge may bring in a second copy of a hosted squash commit, and only its diff shows which entries it added.
  const wanted =
    isUnsure || (someLackCommit && headMoved)
      ? sql`sha in (select value from json_each(${JSON.stringify([...suspects])})) or ${isRecent} or ${hasNoTrailer}`
      : headMoved &&
        db.get(sql`select 1 from commits where scanned and ${isRecent}`) !== undefined &&
        sql`${isRecent} and ${hasNoTrailer}`;
  if (!wanted) return;
  const unscanned = db.all<{ sha: string }>(
    sql`select sha from commits where not scanned and not merge and (${wanted})`,
  );
  await scanAdditions(
    build,
    unscanned.map(({ sha }) => sha),
  );
  if (unlinked.size > 0) await linkPass(build, new Set());
}

/**
 * Links entries without reading any diff, and adds to `suspects` the commits whose diffs could change a link (""
 * for any commit).
 */
async function linkPass(build: Build, suspects: Set<string>): Promise<void> {
  const { db, unlinked, relinked } = build;
  // In plain SQL, since drizzle takes longer over a row than SQLite does.
  const findEntry = db.$client.prepare<[string], EntryRow>(
    "select id, created, stated, trusted, origin, sha, standalone, decisions from entries where key = ?",
  );
  const commit = "commits.sha, seq, authored, author, email";
  const findMentions = db.$client.prepare<[string], CommitRow & { kind: MentionKind }>(
    `select ${commit}, kind from mentions join commits on commits.sha = mentions.sha where key = ?`,
  );
  const findStated = db.$client.prepare<[string, string], CommitRow>(
    `select ${commit} from commits where sha between ? and ? || 'g'`,
  );
  const save = db.$client.prepare(
    "update entries set sha = ?, person = ?, seq = ?, time = ?, day = ? where id = ?",
  );
  const renewGuard = guardRenewer(db);
  let done = 0;
  for (const key of unlinked) {
    const entry = findEntry.get(key);
    const mentioning =
      entry?.origin === "git-log" || entry?.standalone ? [] : findMentions.all(mentionKey(key));
    for (const { sha, kind } of mentioning) if (kind === "added") relinked.add(sha);
    if (!entry) continue;
    const named = entry.stated ? findStated.all(entry.stated, entry.stated) : [];
    const evidence = {
      mentions: mentioning,
      stated: named.length === 1 ? named[0] : undefined,
      trusted: entry.trusted === 1,
    };
    if (!entry.standalone && needsDiffs(evidence))
      for (const { sha } of [{ sha: "" }, ...evidence.mentions]) suspects.add(sha);
    const chosen = chooseCommit(evidence);
    if (entry.origin !== "git-log") for (const sha of [entry.sha, chosen?.sha]) if (sha) relinked.add(sha);
    if (entry.decisions > 0 && entry.sha !== (chosen?.sha ?? null)) renewGuard(entry.id);
    const date = entry.created || chosen?.authored || "";
    save.run(
      chosen?.sha ?? null,
      chosen ? `${chosen.author} <${chosen.email}>`.toLowerCase() : null,
      chosen?.seq ?? Number.MAX_SAFE_INTEGER,
      Date.parse(date) || 0,
      date.slice(0, 10),
      entry.id,
    );
    if (++done % 1024 === 0) await build.progress("Linking entries to commits", done, unlinked.size);
  }
  unlinked.clear();
}
