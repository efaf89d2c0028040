import { isHistoryPath } from "@whytrail/history";
import type { Findings } from "@whytrail/history/extract";
import type { NormalEntry } from "@whytrail/history/read";
import type { LoggedCommit } from "./commit-log.ts";
import { allText } from "./entry-text.ts";

const MAX_FILES = 1000;
const SIGNATURE_LINE = /^(?:[\w-]{1,30}-(?:by|id|refs)|cc): /i;
const LONG_WORD = /[\p{L}\p{N}]{3,}/gu;

/** A UUIDv7 of the commit's date and SHA, so that it is the same in every clone. It ends in the SHA's start. */
function commitEntryId(sha: string, date: string): string {
  const time = Math.max(Date.parse(date) || 0, 0)
    .toString(16)
    .padStart(12, "0");
  const end = sha.slice(14, 18) + sha.slice(0, 8);
  return `${time.slice(0, 8)}-${time.slice(8)}-7${sha.slice(8, 11)}-8${sha.slice(11, 14)}-${end}`;
}

/** The entry that stands for a commit before `init`. */
export function commitEntry(
  commit: LoggedCommit,
  date: string,
  { supersedes, ...found }: Findings,
): NormalEntry {
  const id = commitEntryId(commit.sha, date);
  const [title = "", ...body] = commit.message.trim().split("\n");
  const files = commit.files.filter((path) => !isHistoryPath(path));
  const rest = linesLeftOut(body, allText([title, found]));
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

/** Whatever `git log --grep` would find, search must find too, also in lines that give no reason. */
function linesLeftOut(body: string[], kept: string): string {
  const known = new Set(kept.toLowerCase().match(LONG_WORD));
  const isLeftOut = (line: string): boolean => {
    const words =
      line
        .toLowerCase()
        .replace(/^[\s*-]{0,8}[\p{L} ]{1,16}\**[:：]/u, "")
        .match(LONG_WORD) ?? [];
    return words.some((word) => word !== "because" && !known.has(word));
  };
  return body
    .filter((line) => !SIGNATURE_LINE.test(line) && isLeftOut(line))
    .join("\n")
    .trim();
}
