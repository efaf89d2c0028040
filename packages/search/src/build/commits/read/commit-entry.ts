import { unusedMessageLines } from "@whytrail/entry-builder";
import type { Findings } from "@whytrail/extract";
import { type NormalEntry, stableId, superseding } from "@whytrail/history";
import { allText } from "../../entries/entry-text.ts";

export const MAX_FILES = 1000;

export interface CommitFacts {
  sha: string;
  authored: string;
  /** Redacted. */
  message: string;
  files: string[];
}

/** The entry shown for a commit that has no stored one. */
export function commitEntry(
  { sha, authored, message, files }: CommitFacts,
  { supersedes, ...found }: Findings,
): NormalEntry {
  const id = stableId(sha, authored);
  const [title = "", ...body] = message.trim().split("\n");
  const rest = unusedMessageLines(body, allText([title, found]));
  return {
    entry: {
      schema_version: "1.0.0",
      context_id: id,
      created_at: authored,
      producer: { tool: "git" },
      git: { branch: "", commit_sha: sha, trailers: { "Context-Id": id } },
      summary: title.trim(),
      ...found,
      changes:
        files.length > MAX_FILES ? { files: files.slice(0, MAX_FILES), file_count: files.length } : { files },
      ...superseding(supersedes),
      privacy: { classification: "internal", redactions_applied: true },
    },
    ...(rest && { extras: { rest_of_message: rest } }),
  };
}
