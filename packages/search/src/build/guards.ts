import { randomUUID } from "node:crypto";
import {
  GuardFile,
  guardDiffSettings,
  hidingRules,
  type IndexedState,
  keptGuards,
  linesOfEntry,
} from "@whytrail/check";
import { GitError, readDiffs } from "@whytrail/git";
import type { NormalEntry } from "@whytrail/history";
import type { RedactOptions } from "@whytrail/redact";
import { LINES } from "../check/read-guards.ts";
import type { Db } from "../db/open.ts";
import { logMessages } from "./commits/commit-log.ts";
import { depthFinder } from "./commits/entries-from-log.ts";
import type { Build } from "./context.ts";

const BATCH = 4000;
/** The file is written anew once it holds more entries that are gone than this, and than entries that are not. */
const MAX_GONE = 2000;

const GUARDED = "decisions > 0 and not shelved";

/** Notes in `changed_guards` each entry with decisions that comes, or is linked to another commit. Call before any is. */
export function watchGuards({ $client: client }: Db): void {
  const note = "begin insert or ignore into changed_guards values (new.id); end";
  client.exec(`create temp table if not exists changed_guards (entry integer primary key);
    create temp trigger if not exists guard_added after insert on entries when new.decisions > 0 ${note};
    create temp trigger if not exists guard_moved after update of sha on entries
      when new.decisions > 0 and new.sha is not old.sha ${note}`);
}

/** Adds the guards of the changed entries to the guard file. Returns the file's generation, for the index's state. */
export async function updateGuards(
  build: Build,
  {
    generation: known,
    tip,
    redact,
  }: { generation: string | undefined; tip: string; redact: RedactOptions | undefined },
): Promise<string> {
  const { repo, db } = build;
  const client = db.$client;
  await readDecidedLines(build);
  if (client.memory) {
    client.exec("delete from changed_guards");
    return "";
  }
  const file = new GuardFile<IndexedState>(repo, "indexed");
  const rules = hidingRules(repo, redact);
  const before = file.readState();
  const needed = client.prepare<[], number>("select count(*) from entries where decisions > 0").pluck();
  const isKept =
    before !== undefined &&
    before.generation === known &&
    before.rules === rules &&
    (before.written <= MAX_GONE || before.written <= 2 * (needed.get() ?? 0) + MAX_GONE);
  if (!isKept) file.clear();
  const batch = client.prepare<
    [number],
    { id: number; json: string; lines: string | null; sha: string | null; origin: string }
  >(
    `select entries.id, versions.json, ${LINES} as lines, sha, origin
    from entries cross join versions on versions.id = entries.version
    where ${isKept ? "entries.id in (select entry from changed_guards where entry > ?)" : "entries.id > ?"} and ${GUARDED}
    order by entries.id limit ${BATCH}`,
  );
  let written = isKept ? before.written : 0;
  for (let rows = batch.all(0); rows.length > 0; rows = batch.all(rows.at(-1)?.id ?? 0)) {
    file.add(
      rows.flatMap(({ json, lines, sha, origin }) =>
        keptGuards((JSON.parse(json) as NormalEntry).entry, {
          lines: JSON.parse(lines ?? "null") ?? undefined,
          commit: sha ?? undefined,
          isStored: origin !== "git-log",
        }),
      ),
    );
    written += rows.length;
    await build.progress("Indexing decisions", written);
  }
  client.exec("delete from changed_guards");
  const generation = isKept ? before.generation : randomUUID();
  file.writeState({ rules, generation, tip, written });
  // What the hook has gathered is in this file now, once every commit is read.
  if (!isKept || !client.prepare("select 1 from commits where unread = 1").get())
    new GuardFile(repo, "recent").remove();
  return generation;
}

/** Reads the diffs of the changed entries that are stored. One that was read from git has its lines already. */
async function readDecidedLines(build: Build): Promise<void> {
  const { repo, db } = build;
  const client = db.$client;
  client.exec("delete from decided_lines where entry in (select entry from changed_guards)");
  const rows = client
    .prepare<[], { sha: string; ids: string }>(`select entries.sha, json_group_array(entries.id) as ids
      from changed_guards cross join entries on entries.id = changed_guards.entry
      cross join commits on commits.sha = entries.sha
      where origin != 'git-log' and not adr and not merge and not forgotten group by commits.seq order by commits.seq desc`)
    .all();
  if (rows.length === 0) return;
  const toRead = await depthFinder(build);
  const idsOf = new Map(rows.map(({ sha, ids }) => [sha, ids]));
  const shas = [...idsOf.keys()].filter((sha) => toRead({ sha, authored: "", merge: 0 }).depth === "diff");
  const commits: { oid: string; parent: string | undefined }[] = [];
  for await (const { sha, parent } of logMessages(repo, shas)) commits.push({ oid: sha, parent });
  const stored = client
    .prepare<[number], string>(
      "select json from entries join versions on versions.id = version where entries.id = ?",
    )
    .pluck();
  const save = client.prepare("insert into decided_lines (entry, json) values (?, ?)");
  let done = 0;
  try {
    for await (const [{ oid }, { files }] of readDiffs(repo.root, commits, guardDiffSettings)) {
      for (const id of JSON.parse(idsOf.get(oid) ?? "[]") as number[]) {
        const lines = linesOfEntry((JSON.parse(stored.get(id) ?? "") as NormalEntry).entry, files);
        if (lines) save.run(id, JSON.stringify(lines));
      }
      await build.progress("Reading what decisions changed", ++done, commits.length);
    }
  } catch (error) {
    // A repository that lacks objects still has its rejected options guarded.
    if (!(error instanceof GitError)) throw error;
  }
}
