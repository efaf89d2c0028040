import { existsSync } from "node:fs";
import { join } from "node:path";
import { git, gitRecords, ObjectReader, type Repo } from "@whytrail/git";
import { CONTEXT_DIR, FORGOTTEN_DIR, HISTORY_DIR, readTrailers } from "@whytrail/history";
import { findEntries, getEntry } from "@whytrail/search";

const RECENT_COMMITS = 50;

export interface CheckedCommit {
  oid: string;
  /** The id that its message names. */
  id: string | undefined;
  hasEntry: boolean;
  /** Made by this user. A teammate's entry may be pending on their machine. */
  isOwn: boolean;
}

/** The latest commits that may have an entry: no merges, none of history alone, none from before `init`. */
export async function commitsToCheck(repo: Repo): Promise<CheckedCommit[]> {
  const objects = new ObjectReader(repo.root);
  try {
    if (!(await objects.read("HEAD"))) return [];
    const format = ["-z", "--no-merges", "--full-history", "--no-show-signature", "--format=%H %ce%n%B"];
    const [records, email, { entries }] = await Promise.all([
      gitRecords(repo.root, ["log", `-${RECENT_COMMITS}`, ...format, "--", ".", `:!${HISTORY_DIR}`]),
      git(repo.root, ["config", "user.email"], { okCodes: [1] }),
      findEntries(repo.root, { stored: true, limit: RECENT_COMMITS * 4 }),
    ]);
    const linked = new Set(entries.map((entry) => entry.git.commit_sha));
    const commits: CheckedCommit[] = [];
    for (const record of records) {
      const [oid = "", committer] = record.slice(0, record.indexOf("\n")).split(" ");
      const id = readTrailers(record).ids.at(-1);
      if (!id && !linked.has(oid) && !(await objects.read(`${oid}:${CONTEXT_DIR}`))) continue;
      commits.push({
        oid,
        id,
        isOwn: committer === email,
        hasEntry: linked.has(oid) || (await isKnown(repo, objects, id)),
      });
    }
    return commits;
  } finally {
    objects.close();
  }
}

async function isKnown(repo: Repo, objects: ObjectReader, id: string | undefined): Promise<boolean> {
  if (!id) return false;
  const tombstone = `${FORGOTTEN_DIR}/${id}.json`;
  if (existsSync(join(repo.root, tombstone)) || (await objects.read(`HEAD:${tombstone}`))) return true;
  return ((await getEntry(repo.root, id, { partial: true }))?.entry.origin ?? "git-log") !== "git-log";
}
