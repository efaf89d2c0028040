import { hasCause, hasReason, type NormalEntry, supersededRefs } from "@whytrail/history";
import { decisionWeight } from "../../brief/weight.ts";
import { AWAY, type LinkKind, TEXT_FIELDS } from "../../db/schema.ts";
import { backwards } from "../../query/references.ts";
import { isFixOrFeature } from "../../text/change-kind.ts";
import { createTokeniser } from "../../text/tokens.ts";
import type { FoundEntry } from "../../types.ts";
import type { Build } from "../context.ts";
import { entryText, entryType, globPattern, listedPaths } from "./entry-text.ts";

type Origin = FoundEntry["origin"];

/** For each entry whose lines were added or removed, indexes its latest revision, or drops it if none is left. */
export async function indexLatestVersions(build: Build): Promise<void> {
  const { db, touched } = build;
  if (touched.size === 0) return;
  const client = db.$client;
  // A line that is both stored and pending counts as "history", which sorts first.
  const candidates = client.prepare<[string], { id: number; origin: Origin | null; stamp: string | null }>(`
    select versions.id, origin, stamp from versions
    left join places on places.version = versions.id left join sources on sources.id = places.source
    where key = ? order by revised desc, hash desc, origin`);
  const current = client.prepare<
    [string],
    { id: number; version: number; origin: Origin; sha: string | null }
  >("select id, version, origin, sha from entries where key = ?");
  const dropVersion = client.prepare("delete from versions where id = ?");
  const { add, remove } = entryWriter(build);
  let done = 0;
  for (const key of touched) {
    const found = candidates.all(key);
    for (const { id, origin } of found) if (origin === null) dropVersion.run(id);
    const latest = found.find(({ origin, stamp }) => origin !== null && stamp !== AWAY);
    const known = current.get(key);
    if (known?.version !== latest?.id || known?.origin !== latest?.origin) {
      if (known) remove(known.id);
      if (known?.sha && known.origin !== "git-log") build.relinked.add(known.sha);
      if (latest?.origin) add(key, latest.id, latest.origin);
      build.unlinked.add(key);
    }
    if (++done % 256 === 0) await build.progress("Indexing entries", done, touched.size);
  }
  touched.clear();
}

interface EntryWriter {
  add(key: string, version: number, origin: Origin): void;
  remove(id: number): void;
}

/** In plain SQL, since drizzle takes as long to fill in a statement as SQLite takes to run it. */
function entryWriter({ db: { $client: client } }: Build): EntryWriter {
  const stored = client.prepare<[number], string>("select json from versions where id = ?").pluck();
  const insertEntry = client.prepare(`insert into entries
    (key, backwards, version, origin, created, branch, type, decisions, bugs, reasons, weight, fixOrFeature, stated, trusted,
      adr, standalone, shelved, time, day, seq, status)
    values (@key, @backwards, @version, @origin, @created, @branch, @type, @decisions, @bugs, @reasons, @weight, @fixOrFeature,
      @stated, @trusted, @adr, @standalone, @shelved, 0, '', 0, 'active')`);
  const insertPath = client.prepare("insert into paths (entry, path, pattern) values (?, ?, ?)");
  const insertClaim = client.prepare("insert into claims (entry, kind, ref) values (?, ?, ?)");
  const insertWord = client.prepare("insert or ignore into words (word, stem) values (?, ?)");
  const insertText = client.prepare(
    "insert into entry_text(rowid, summary, titles, reasons, paths, other) values (?, ?, ?, ?, ?, ?)",
  );
  const insertTokens = client.prepare("insert into tokens (id, text) values (?, ?)");
  const deletions = [
    "tokens where id",
    "entries where id",
    "paths where entry",
    "decided_lines where entry",
    "claims where entry",
    "doubts where entry",
    "judged where entry",
    "entry_text where rowid",
  ].map((rows) => client.prepare(`delete from ${rows} = ?`));
  const tokenise = createTokeniser((word, stem) => insertWord.run(word, stem));
  return {
    add(key, version, origin) {
      const record: NormalEntry = JSON.parse(stored.get(version) ?? "");
      const { created_at, git, decisions, bugs, recorded_by } = record.entry;
      const reasoned = decisions.filter(hasReason).length;
      const { lastInsertRowid: entry } = insertEntry.run({
        key,
        backwards: backwards(key),
        version,
        origin,
        created: created_at,
        branch: git.branch,
        type: entryType(record),
        decisions: reasoned,
        bugs: bugs.length,
        reasons: reasoned + bugs.filter(hasCause).length,
        weight: decisions.reduce((most, one) => Math.max(most, decisionWeight(one)), 0),
        fixOrFeature: Number(isFixOrFeature(record.entry)),
        stated: git.commit_sha ?? null,
        trusted: Number(recorded_by === "whytrail" || origin === "git-log"),
        adr: Number(record.extras?.adr !== undefined),
        standalone: Number(record.entry.standalone !== undefined),
        shelved: Number(isShelved(record)),
      });
      for (const path of listedPaths(record)) insertPath.run(entry, path, globPattern(path));
      for (const [kind, refs] of claimedLinks(record)) {
        for (const ref of refs) insertClaim.run(entry, kind, ref.toLowerCase());
      }
      const text = entryText(record);
      const fields = TEXT_FIELDS.map((field) => tokenise(text[field]));
      insertText.run(entry, ...fields);
      insertTokens.run(entry, ` ${fields.join("\n ")}`);
    },
    remove(id) {
      for (const deletion of deletions) deletion.run(id);
    },
  };
}

/** Whether it is an imported decision record whose own status says that it is not in force. */
function isShelved({ extras }: NormalEntry): boolean {
  const { status = "" } = (extras?.adr ?? {}) as { status?: string };
  return ["superseded", "deprecated", "rejected", "proposed"].includes(status);
}

function claimedLinks({ entry }: NormalEntry): [LinkKind, string[]][] {
  return [
    ["supersedes", supersededRefs(entry)],
    ["reverts", entry.reverts ?? []],
    ["squashes", entry.git.trailers["Context-Refs"]?.split(", ") ?? []],
  ];
}
