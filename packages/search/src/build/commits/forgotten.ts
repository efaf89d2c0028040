import { GitError } from "@whytrail/git";
import { forgottenCommits } from "@whytrail/history";
import type { Build } from "../context.ts";
import { mentionKey } from "../entries/redact-entry.ts";

/** Marks the commits in `range` whose entries were forgotten, so that their messages are never read. */
export async function markForgottenCommits({ db, repo, forgotten }: Build, range: string[]): Promise<void> {
  if (forgotten.size === 0) return;
  const mark = (condition: string) =>
    db.$client.prepare(`update commits set forgotten = 1, unread = 0 where ${condition}`);
  const byTrailer = mark("sha in (select sha from mentions where key = ? and kind = 'trailer')");
  for (const id of forgotten) byTrailer.run(mentionKey(id));
  const bySha = mark("sha between @start and @start || 'g'");
  try {
    for (const start of await forgottenCommits(repo, forgotten, range)) if (start) bySha.run({ start });
  } catch (error) {
    // A partial clone lacks the old files. Its commits are known by their messages alone.
    if (!(error instanceof GitError)) throw error;
  }
}
