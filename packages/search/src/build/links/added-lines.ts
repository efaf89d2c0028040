import { GitError, shallowBoundary, streamGit } from "@whytrail/git";
import { HISTORY_DIR, RecordScanner, recordId, streamLines } from "@whytrail/history";
import { sql } from "drizzle-orm";
import { placeholders } from "../../db/placeholders.ts";
import { commits, mentions } from "../../db/schema.ts";
import type { Build } from "../context.ts";
import { mentionKey, safeId } from "../entries/redact-entry.ts";
import { OFFLINE } from "../git-options.ts";
import { type ChangedLine, findRewordings } from "./rewordings.ts";

const DIFF = [
  "diff-tree",
  "--stdin",
  "-r",
  "--root",
  "-p",
  "-U0",
  "--text",
  "--no-renames",
  "--no-ext-diff",
  "--no-textconv",
];

/** Matches an id that `derivedId` made for a line without one. Such an id changes with every edit of its line. */
const DERIVED_ID = /^[0-9a-f]{8}-[0-9a-f]{4}-8[0-9a-f]{3}-8/;

interface Hunk {
  removed: ChangedLine[];
  added: ChangedLine[];
}

interface Rewording {
  sha: string;
  before: string;
  after: string;
}

/** Notes which of `shas` added which history lines. Each commit's diff is read once, and only when needed. */
export async function scanAdditions(build: Build, shas: string[]): Promise<void> {
  if (shas.length === 0) return;
  const { db, repo, redactor, unlinked } = build;
  const mention = db
    .insert(mentions)
    .values({ ...placeholders("key", "sha"), kind: "added" })
    .prepare();
  const boundary = shallowBoundary(repo);
  const input = shas
    .filter((sha) => !boundary.has(sha))
    .map((sha) => `${sha}\n`)
    .join("");
  const pathspec = `:(top,glob,icase)${HISTORY_DIR}/**/*.jsonl`;
  const env = { ...OFFLINE.env, GIT_LITERAL_PATHSPECS: "0" };
  let sha = "";
  let scanners: Record<"+" | "-", RecordScanner> | undefined;
  let hunk: Hunk = { removed: [], added: [] };
  const edits: Hunk[] = [];
  const addedKeys = new Set<string>();
  const rewordings: Rewording[] = [];
  const endCommit = (): void => {
    for (const { removed, added } of edits.splice(0)) {
      // A line that is added again, here or in an archive, only moved.
      const old = new Set(removed.map(({ key }) => key));
      const gone = removed.filter(({ key }) => !addedKeys.has(key));
      const fresh = added.filter(({ key }) => !old.has(key));
      if (gone.length === 0 || fresh.length === 0) continue;
      for (const [before, after] of findRewordings(gone, fresh)) rewordings.push({ sha, before, after });
    }
    addedKeys.clear();
  };
  let done = 0;
  try {
    for await (const lines of streamLines(streamGit(repo.root, [...DIFF, "--", pathspec], { input, env }))) {
      for (const line of lines) {
        const sign = line?.[0];
        if (line && (sign === "+" || sign === "-")) {
          for (const record of scanners?.[sign].push(line.slice(1)) ?? []) {
            if ("reason" in record) continue;
            const { fields } = record;
            const key = safeId(recordId(fields), redactor).toLowerCase();
            if (sign === "-") {
              if (DERIVED_ID.test(key) && hunk.removed.push({ key, fields }) === 1) edits.push(hunk);
              continue;
            }
            if (hunk.removed.length > 0) hunk.added.push({ key, fields });
            addedKeys.add(key);
            mention.run({ key: mentionKey(key), sha });
            unlinked.add(key);
            done++;
          }
        } else if (line?.startsWith("@@")) {
          scanners = { "+": new RecordScanner(), "-": new RecordScanner() };
          hunk = { removed: [], added: [] };
        } else if (line?.startsWith("diff ")) scanners = undefined;
        else if (line && /^[0-9a-f]{40,64}$/.test(line)) {
          endCommit();
          sha = line;
        }
      }
      await build.progress("Finding the commits that added entries", done);
    }
  } catch (error) {
    // A partial clone lacks the old files. Its entries are linked by their messages alone.
    if (!(error instanceof GitError)) throw error;
  }
  endCommit();
  inheritAddingCommits(build, rewordings);
  db.update(commits)
    .set({ scanned: true })
    .where(sql`sha in (select value from json_each(${JSON.stringify(shas)}))`)
    .run();
}

/** An edited line was added by whichever commit added the line that it replaces, or by none that is known. */
function inheritAddingCommits({ db }: Build, rewordings: Rewording[]): void {
  if (rewordings.length === 0) return;
  const seqOf = db.$client.prepare("select seq from commits where sha = ?").pluck();
  const drop = db.$client.prepare("delete from mentions where key = ? and sha = ? and kind = 'added'");
  const inherit = db.$client.prepare(
    "insert into mentions(key, sha, kind) select distinct ?, sha, kind from mentions where key = ? and kind = 'added'",
  );
  const dated = rewordings.map((rewording) => ({ ...rewording, seq: Number(seqOf.get(rewording.sha)) }));
  for (const { sha, before, after } of dated.sort((a, b) => a.seq - b.seq)) {
    drop.run(mentionKey(after), sha);
    inherit.run(mentionKey(after), mentionKey(before));
  }
}
