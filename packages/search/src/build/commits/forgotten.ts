import { lastingId } from "@whytrail/entry-builder";
import { GitError, ObjectReader, parseCommit } from "@whytrail/git";
import { forgottenCommits, idTime, stableId } from "@whytrail/history";
import type { Build } from "../context.ts";
import { mentionKey } from "../entries/redact-entry.ts";
import { logMessages } from "./commit-log.ts";

/**
 * Marks the commits in `range` whose entries were forgotten, so that their messages are never read. A squash
 * that lists such an entry as one item is still read, without that item.
 */
export async function markForgottenCommits(
  { db, repo, forgotten, forgottenText }: Build,
  range: string[],
  added: readonly { sha: string; authored: string }[],
): Promise<void> {
  if (forgotten.size === 0) return;
  const mark = db.$client.prepare("update commits set forgotten = 1, unread = 0 where sha = ?");
  const times = new Set(Array.from(forgotten, idTime));
  const objects = new ObjectReader(repo.root);
  try {
    // An amend or a rebase keeps the author date, so only commits of a tombstone's second are opened.
    for (const { sha, authored } of added) {
      const object = times.has(idTime(stableId(sha, authored))) && (await objects.read(sha));
      if (object && forgotten.has(lastingId(parseCommit(sha, object.content)))) mark.run(sha);
    }
  } finally {
    objects.close();
  }
  const select = (query: string) => db.$client.prepare<[{ value: string }], string>(query).pluck();
  const byTrailer = select("select sha from mentions where key = @value and kind = 'trailer'");
  const bySha = select("select sha from commits where sha between @value and @value || 'g'");
  const held = new Map<string, string[]>();
  const hold = (id: string, shas: string[]): void => {
    for (const sha of shas) held.set(sha, [...(held.get(sha) ?? []), id]);
  };
  for (const id of forgotten) hold(id, byTrailer.all({ value: mentionKey(id) }));
  try {
    for (const { id, commit } of await forgottenCommits(repo, forgotten, range))
      if (commit) hold(id, bySha.all({ value: commit }));
  } catch (error) {
    // A partial clone lacks the old files. Its commits are known by their messages alone.
    if (!(error instanceof GitError)) throw error;
  }
  for await (const { sha, message } of logMessages(repo, [...held.keys()]))
    if (!held.get(sha)?.every((id) => forgottenText.isItemOf(id, message))) mark.run(sha);
}
