import { unusedMessageLines } from "@whytrail/entry-builder";
import type { Findings } from "@whytrail/extract";
import { isHistoryPath, type NormalEntry, stableId } from "@whytrail/history";
import { allText } from "../entries/entry-text.ts";
import type { LoggedCommit } from "./commit-log.ts";

const MAX_FILES = 1000;

/** The entry shown for a commit in a repository where `init` has not been run. */
export function commitEntry(
  commit: LoggedCommit,
  date: string,
  { supersedes, ...found }: Findings,
): NormalEntry {
  const id = stableId(commit.sha, date);
  const [title = "", ...body] = commit.message.trim().split("\n");
  const files = commit.files.filter((path) => !isHistoryPath(path));
  const rest = unusedMessageLines(body, allText([title, found]));
  return {
    entry: {
      schema_version: "1.0.0",
      context_id: id,
      created_at: date,
      producer: { tool: "git" },
      git: { branch: "", commit_sha: commit.sha, trailers: { "Context-Id": id } },
      summary: title.trim(),
      ...found,
      changes:
        files.length > MAX_FILES ? { files: files.slice(0, MAX_FILES), file_count: files.length } : { files },
      ...(supersedes.length > 0 && { supersedes }),
      privacy: { classification: "internal", redactions_applied: true },
    },
    ...(rest && { extras: { rest_of_message: rest } }),
  };
}
