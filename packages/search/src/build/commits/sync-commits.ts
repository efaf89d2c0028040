import { GitError, gitRecords, streamGit } from "@whytrail/git";
import { readTime, stableId } from "@whytrail/history";
import { max, sql } from "drizzle-orm";
import { placeholders } from "../../db/placeholders.ts";
import { commits, entries, mentions, NO_ENTRY, places, reversals, versions } from "../../db/schema.ts";
import { type Build, OFFLINE, PLAIN_LOG } from "../context.ts";
import { mentionKey } from "../entries/redact-entry.ts";
import { markForgottenCommits } from "./forgotten.ts";
import { readMessage } from "./message-facts.ts";
import { nulRecords } from "./nul-records.ts";
import { markMergedCommits } from "./pull-requests.ts";

/**
 * The room in `seq` for one update. Git lists the newest commit first, so each update numbers downwards from this
 * far above the last.
 */
const SEQ_RANGE = 2 ** 24;

export interface HeadMove {
  /** The tip that the index was built from. Empty when all commits must be read again. */
  from: string;
  to: string;
}

/** Makes `commits` the commits that HEAD reaches, reading only the difference. */
export async function syncCommits(build: Build, { from, to }: HeadMove): Promise<void> {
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
  if (to) await addCommits(build, left ? [to, `^${from}`] : [to]);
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
  for (const table of [mentions, reversals, commits]) db.delete(table).where(sql`sha in ${gone}`).run();
}

async function addCommits(build: Build, range: string[]): Promise<void> {
  const { db, repo, redactor, unlinked, forgotten } = build;
  const columns = placeholders(
    "sha",
    "seq",
    "authored",
    "author",
    "email",
    "merge",
    "pr",
    "title",
    "forgotten",
    "version",
  );
  const insert = db
    .insert(commits)
    .values({ ...columns, scanned: false })
    .onConflictDoNothing()
    .prepare();
  const mention = db
    .insert(mentions)
    .values(placeholders("key", "sha", "kind"))
    .prepare();
  const reversal = db.insert(reversals).values(placeholders("sha", "ref")).prepare();
  const stating = db
    .select({ key: entries.key })
    .from(entries)
    .where(sql`stated between ${sql.placeholder("start")} and ${sql.placeholder("sha")}`)
    .prepare();
  const names = new Map<string, string>();
  const clean = (name: string): string => {
    if (!names.has(name))
      names.set(Buffer.from(name).toString(), redactor.text(Buffer.from(name).toString()));
    return names.get(name) as string;
  };
  const hasEntries = db.select({ id: entries.id }).from(entries).limit(1).get() !== undefined;
  const ceiling =
    (db
      .select({ seq: max(commits.seq) })
      .from(commits)
      .get()?.seq ?? 0) + SEQ_RANGE;
  const log = [...PLAIN_LOG, "--date-order", "--format=%H %P%n%aI%n%aN%n%aE%n%B", ...range, "--"];
  let oldestMerge: string | undefined;
  let done = 0;
  for await (const batch of nulRecords(streamGit(repo.root, log, OFFLINE))) {
    for (const record of batch) {
      const header = record.split("\n", 4);
      const [ids = "", date, name = "", email = ""] = header;
      const [sha = "", , secondParent] = ids.split(" ");
      const { title, pr, reverts, ids: named } = readMessage(record.slice(header.join("\n").length + 1));
      const merge = Boolean(secondParent);
      const person = { authored: readTime(date) ?? "", author: clean(name), email: clean(email) };
      const isForgotten = forgotten.size > 0 && forgotten.has(stableId(sha, person.authored));
      insert.run({
        sha,
        seq: ceiling - done++,
        ...person,
        merge,
        pr,
        title,
        forgotten: isForgotten,
        version: isForgotten ? NO_ENTRY : null,
      });
      if (merge && pr) oldestMerge = sha;
      for (const ref of reverts) reversal.run({ sha, ref });
      for (const [key, kind] of named) {
        mention.run({ key: mentionKey(key), sha, kind });
        if (hasEntries) unlinked.add(key);
      }
      if (hasEntries) for (const { key } of stating.all({ start: sha.slice(0, 7), sha })) unlinked.add(key);
    }
    await build.progress("Reading commits", done);
  }
  await markForgottenCommits(build, range);
  if (oldestMerge) await markMergedCommits(build, range[0] as string, oldestMerge);
}
