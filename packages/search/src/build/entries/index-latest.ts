import { AWAY } from "../../db/schema.ts";
import type { FoundEntry } from "../../types.ts";
import type { Build } from "../context.ts";
import { entryWriter } from "./entry-rows.ts";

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
  const dropVersion = ["versions where id", "set_aside where version"].map((rows) =>
    client.prepare(`delete from ${rows} = ?`),
  );
  const { add, setAside, remove } = entryWriter(db);
  let done = 0;
  for (const key of touched) {
    const found = candidates.all(key);
    for (const { id, origin } of found) if (origin === null) for (const drop of dropVersion) drop.run(id);
    const latest = found.find(({ origin, stamp }) => origin !== null && stamp !== AWAY);
    const known = current.get(key);
    if (known?.version !== latest?.id || known?.origin !== latest?.origin) {
      if (known && found.some(({ id, stamp }) => id === known.version && stamp === AWAY)) setAside(known.id);
      if (known) remove(known.id);
      if (known?.sha && known.origin !== "git-log") build.relinked.add(known.sha);
      if (latest?.origin) add(key, latest.id, latest.origin);
      build.unlinked.add(key);
    }
    if (++done % 256 === 0) await build.progress("Indexing entries", done, touched.size);
  }
  touched.clear();
}
