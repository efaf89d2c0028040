import { lastingId } from "@whytrail/entry-builder";
import { GitError, ObjectReader, parseCommit } from "@whytrail/git";
import { forgottenCommits, idTime, stableId } from "@whytrail/history";
import type { Build } from "../context.ts";
import { mentionKey } from "../entries/redact-entry.ts";

/** Marks the commits in `range` whose entries were forgotten, so that their messages are never read. */
export async function markForgottenCommits(
  { db, repo, forgotten }: Build,
  range: string[],
  added: readonly { sha: string; authored: string }[],
): Promise<void> {
  if (forgotten.size === 0) return;
  const mark = (condition: string) =>
    db.$client.prepare(`update commits set forgotten = 1, unread = 0 where ${condition}`);
  const byTrailer = mark("sha in (select sha from mentions where key = ? and kind = 'trailer')");
  for (const id of forgotten) byTrailer.run(mentionKey(id));
  const bySha = mark("sha between @start and @start || 'g'");
  const times = new Set(Array.from(forgotten, idTime));
  const objects = new ObjectReader(repo.root);
  try {
    // An amend or a rebase keeps the author date, so only commits of a tombstone's second are opened.
    for (const { sha, authored } of added) {
      const object = times.has(idTime(stableId(sha, authored))) && (await objects.read(sha));
      if (object && forgotten.has(lastingId(parseCommit(sha, object.content)))) bySha.run({ start: sha });
    }
  } finally {
    objects.close();
  }
  try {
    for (const start of await forgottenCommits(repo, forgotten, range)) if (start) bySha.run({ start });
  } catch (error) {
    // A partial clone lacks the old files. Its commits are known by their messages alone.
    if (!(error instanceof GitError)) throw error;
  }
}
