import { guardDiffSettings, linesOfEntry } from "@whytrail/check";
import { GitError, readDiffs } from "@whytrail/git";
import type { NormalEntry } from "@whytrail/history";
import { logMessages } from "./commits/commit-log.ts";
import { depthFinder } from "./commits/entries-from-log.ts";
import type { Workplace } from "./context.ts";

type IsAtHand = (sha: string) => boolean;

/** Tells whether a commit's diff can be read. In a partial clone, an old file would have to be fetched. */
export async function diffsAtHand(place: Workplace): Promise<IsAtHand> {
  const toRead = await depthFinder(place);
  return (sha) => toRead({ sha, authored: "", merge: 0 }).depth === "diff";
}

/** Reads the diff of each of these entries that is stored, once. One that was read from git has its lines already. */
export async function readDecidedLines(
  place: Workplace,
  ids: readonly number[],
  isAtHand: IsAtHand,
): Promise<void> {
  const { repo, db } = place;
  const client = db.$client;
  const rows = client
    .prepare<[string], { sha: string; ids: string }>(`select entries.sha, json_group_array(entries.id) as ids
      from entries cross join commits on commits.sha = entries.sha
      where entries.id in (select value from json_each(?)) and origin != 'git-log' and not adr and not merge and not forgotten
        and not exists (select 1 from decided_lines where entry = entries.id)
      group by commits.seq order by commits.seq desc`)
    .all(JSON.stringify(ids));
  const idsOf = new Map(rows.filter(({ sha }) => isAtHand(sha)).map(({ sha, ids }) => [sha, ids]));
  if (idsOf.size === 0) return;
  const stored = client
    .prepare<[number], string>(
      "select json from entries join versions on versions.id = version where entries.id = ?",
    )
    .pluck();
  const insert = client.prepare("insert into decided_lines (entry, json) values (?, ?)");
  const found: [entry: number, json: string][] = [];
  let done = 0;
  try {
    const commits: { oid: string; parent: string | undefined }[] = [];
    for await (const { sha, parent } of logMessages(repo, [...idsOf.keys()]))
      commits.push({ oid: sha, parent });
    for await (const [{ oid }, { files }] of readDiffs(repo.root, commits, guardDiffSettings)) {
      for (const id of JSON.parse(idsOf.get(oid) ?? "[]") as number[]) {
        const lines =
          files.length > 0 && linesOfEntry((JSON.parse(stored.get(id) ?? "") as NormalEntry).entry, files);
        found.push([id, JSON.stringify(lines || null)]);
      }
      await place.progress("Reading what decisions changed", ++done, commits.length);
    }
  } catch (error) {
    // A repository that lacks objects still has its rejected options guarded.
    if (!(error instanceof GitError)) throw error;
  } finally {
    client.transaction(() => {
      for (const row of found) insert.run(...row);
    })();
  }
}
