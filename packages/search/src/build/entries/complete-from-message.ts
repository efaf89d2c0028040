import { completeWithMessage } from "@whytrail/entry-builder";
import { extractMessage } from "@whytrail/extract";
import { type NormalEntry, withoutTrailers } from "@whytrail/history";
import { sql } from "drizzle-orm";
import { logMessages, MAX_MESSAGE } from "../commits/commit-log.ts";
import type { Build } from "../context.ts";

/**
 * An entry that was made before its commit's message was known takes its summary and its reasons from that message. So
 * a clone shows it whole before any later commit has stored the rest. Call when entries are linked; false if none changed.
 */
export async function completeEntries({
  db,
  repo,
  redactor,
  forgottenText,
  touched,
}: Build): Promise<boolean> {
  const waiting = db.all<{ id: number; key: string; sha: string; unfinished: string }>(sql`
    select versions.id, versions.key, sha, unfinished from versions cross join entries on entries.key = versions.key
    where completed >= '' and entries.version = versions.id and sha != completed`);
  if (waiting.length === 0) return false;
  const messages = new Map<string, string>();
  for await (const { sha, message } of logMessages(repo, [...new Set(waiting.map(({ sha }) => sha))]))
    messages.set(
      sha,
      redactor
        .text(withoutTrailers(forgottenText.remove(message)))
        .slice(0, MAX_MESSAGE)
        .trim(),
    );
  const save = db.$client.prepare("update versions set json = ?, plain = null, completed = ? where id = ?");
  const markForReindex = db.$client.prepare("update entries set version = 0 where key = ?");
  for (const { id, key, sha, unfinished } of waiting) {
    const record: NormalEntry = JSON.parse(unfinished);
    const message = messages.get(sha) ?? "";
    const summary = message.split("\n", 1)[0]?.trim() || record.entry.summary;
    save.run(
      JSON.stringify({
        ...record,
        entry: completeWithMessage(record.entry, summary, extractMessage(message)),
      }),
      sha,
      id,
    );
    markForReindex.run(key);
    touched.add(key);
  }
  return true;
}
