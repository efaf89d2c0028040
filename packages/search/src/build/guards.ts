import { randomUUID } from "node:crypto";
import { GuardFile, hidingRules, type IndexedState, keptGuards } from "@whytrail/check";
import type { Repo } from "@whytrail/git";
import type { NormalEntry } from "@whytrail/history";
import type { RedactOptions } from "@whytrail/redact";
import { LINES } from "../check/read-guards.ts";
import type { Db } from "../db/open.ts";
import { type IndexState, writeIndexState } from "../db/state.ts";
import type { Workplace } from "./context.ts";
import { diffsAtHand, readDecidedLines } from "./decided-lines.ts";

const BATCH = 4000;
/** The file is written anew once it holds more entries that are gone than this, and than entries that are not. */
const MAX_GONE = 2000;

const GUARDED = "decisions > 0 and not shelved";

/**
 * The function to call when an entry with decisions is linked to another commit. A trigger would do the same, but
 * slows every write to `entries` fivefold.
 */
export function guardRenewer({ $client: client }: Db): (entry: number) => void {
  const statements = [
    "insert or ignore into unguarded values (?)",
    ...["decided_lines", "judged", "doubts"].map((table) => `delete from ${table} where entry = ?`),
  ].map((statement) => client.prepare(statement));
  return (entry) => {
    for (const statement of statements) statement.run(entry);
  };
}

/** Removes the guard files, which may hold text that is hidden now. With `rules`, only if they have others. */
export function removeGuards(repo: Repo, rules?: string): void {
  const files = (["indexed", "recent"] as const).map((name) => new GuardFile<{ rules: string }>(repo, name));
  if (rules === undefined || files.some((file) => !file.isEmpty() && file.readState()?.rules !== rules))
    for (const file of files) file.remove();
}

/** For a check that can write no guard file, and so reads every guard. */
export async function readAllDecidedLines(place: Workplace): Promise<void> {
  const ids = place.db.$client.prepare<[], number>(`select id from entries where ${GUARDED}`).pluck().all();
  await readDecidedLines(place, ids, await diffsAtHand(place));
}

/** Adds what the guard file lacks, and names its generation in `state`. Each batch is saved when it is done. */
export async function updateGuards(
  place: Workplace,
  state: IndexState,
  redact: RedactOptions | undefined,
): Promise<void> {
  const { repo, db } = place;
  const client = db.$client;
  const file = new GuardFile<IndexedState>(repo, "indexed");
  const rules = hidingRules(repo, redact);
  const before = file.readState();
  const needed = client.prepare<[], number>("select count(*) from entries where decisions > 0").pluck();
  const isKept =
    before !== undefined &&
    before.generation === state.guards &&
    before.rules === rules &&
    (before.written <= MAX_GONE || before.written <= 2 * (needed.get() ?? 0) + MAX_GONE);
  let written = isKept ? before.written : 0;
  const writeState = (tip: string): void =>
    file.writeState({ rules, generation: state.guards, tip, written });
  if (!isKept) {
    state.guards = randomUUID();
    client.transaction(() => {
      client.exec(`insert or ignore into unguarded select id from entries where ${GUARDED}`);
      writeIndexState(db, state);
    })();
    file.clear();
    writeState("");
  }
  const next = client
    .prepare<[], number>(`select entry from unguarded order by entry limit ${BATCH}`)
    .pluck();
  const batch = client.prepare<
    [string],
    { json: string; lines: string | null; sha: string | null; origin: string }
  >(
    `select versions.json, ${LINES} as lines, sha, origin from entries cross join versions on versions.id = entries.version
    where entries.id in (select value from json_each(?)) and ${GUARDED} order by entries.id`,
  );
  const done = client.prepare("delete from unguarded where entry <= ?");
  const isAtHand = await diffsAtHand(place);
  for (let ids = next.all(); ids.length > 0; ids = next.all()) {
    await readDecidedLines(place, ids, isAtHand);
    const rows = batch.all(JSON.stringify(ids));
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
    writeState(isKept ? before.tip : "");
    done.run(ids.at(-1));
    await place.progress("Indexing decisions", written);
  }
  writeState(state.tip);
  // What the hook has gathered is in this file now, once every commit is read.
  if (state.unread === 0) new GuardFile(repo, "recent").remove();
}
