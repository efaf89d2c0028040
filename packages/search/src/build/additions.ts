import { join } from "node:path";
import { GitError, streamGit } from "@whytrail/git";
import { HISTORY_DIR, readIfPresent } from "@whytrail/history";
import { RecordScanner, recordId, splitLines } from "@whytrail/history/read";
import { sql } from "drizzle-orm";
import { commits, mentions } from "../db/schema.ts";
import { slots } from "../db/slots.ts";
import { type Build, OFFLINE } from "./context.ts";
import { mentionKey, safeId } from "./redact-entry.ts";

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

/** Notes which of `shas` added which history lines. Each commit's diff is read once, and only when needed. */
export async function scanAdditions(build: Build, shas: string[]): Promise<void> {
  if (shas.length === 0) return;
  const { db, repo, redactor, unlinked } = build;
  const mention = db
    .insert(mentions)
    .values({ ...slots("key", "sha"), kind: "added" })
    .prepare();
  // The oldest commit of a shallow clone only seems to add everything.
  const boundary = new Set(String(readIfPresent(join(repo.commonDir, "shallow")) ?? "").split("\n"));
  const input = shas
    .filter((sha) => !boundary.has(sha))
    .map((sha) => `${sha}\n`)
    .join("");
  const pathspec = `:(top,glob,icase)${HISTORY_DIR}/**/*.jsonl`;
  const env = { ...OFFLINE.env, GIT_LITERAL_PATHSPECS: "0" };
  let sha = "";
  let scanner: RecordScanner | undefined;
  let done = 0;
  try {
    for await (const lines of splitLines(streamGit(repo.root, [...DIFF, "--", pathspec], { input, env }))) {
      for (const line of lines) {
        if (line?.startsWith("+")) {
          for (const record of scanner?.push(line.slice(1)) ?? []) {
            if ("reason" in record) continue;
            const key = safeId(recordId(record.fields), redactor).toLowerCase();
            mention.run({ key: mentionKey(key), sha });
            unlinked.add(key);
            done++;
          }
        } else if (line?.startsWith("@@")) scanner = new RecordScanner();
        else if (line?.startsWith("diff ")) scanner = undefined;
        else if (line && /^[0-9a-f]{40,64}$/.test(line)) sha = line;
      }
      await build.progress("Finding the commits that added entries", done);
    }
  } catch (error) {
    // A partial clone lacks the old files. Its entries are linked by their messages alone.
    if (!(error instanceof GitError)) throw error;
  }
  db.update(commits)
    .set({ scanned: true })
    .where(sql`sha in (select value from json_each(${JSON.stringify(shas)}))`)
    .run();
}
