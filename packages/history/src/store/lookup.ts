import { gitRecords } from "@whytrail/git";
import { HISTORY_DIR } from "../paths.ts";
import type { ContextEntry } from "../schema.ts";
import { lowerCaseId, parseEntryLine, revisionTime } from "./entry.ts";
import { readTrailers } from "./trailers.ts";

/** Turns off the pathspec modes that a hook inherits from a caller such as `git --literal-pathspecs commit`. */
export const PLAIN_PATHSPECS = {
  GIT_LITERAL_PATHSPECS: "0",
  GIT_GLOB_PATHSPECS: "0",
  GIT_NOGLOB_PATHSPECS: "0",
};

/** How many commits a "recent" search lists. A miss costs only the link from an entry to its commit. */
const MESSAGES_READ = 5000;

/**
 * Every revision of these entries in a commit's history files. It searches all those files, so an ordinary commit
 * avoids it.
 */
export async function storedEntries(
  cwd: string,
  commit: string,
  ids: readonly string[],
): Promise<ContextEntry[]> {
  if (ids.length === 0) return [];
  const quiet = ["--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules", "--no-textconv"];
  const args = ["grep", ...quiet, "-a", "-h", "-i", "-F", "-f", "-", commit, "--", `${HISTORY_DIR}/*.jsonl`];
  const lines = await gitRecords(cwd, args, {
    input: `${ids.join("\n")}\n`,
    okCodes: [1],
    env: PLAIN_PATHSPECS,
  });
  const wanted = new Set(ids);
  return lines
    .flatMap((line) => parseEntryLine(line.trim()) ?? [])
    .filter((entry) => wanted.has(lowerCaseId(entry)));
}

/** The newest revision that a commit's history files hold of each of these entries. */
export async function storedRevisions(
  cwd: string,
  commit: string,
  ids: readonly string[],
): Promise<Map<string, number>> {
  const newest = new Map<string, number>();
  for (const entry of await storedEntries(cwd, commit, ids)) {
    newest.set(lowerCaseId(entry), Math.max(revisionTime(entry), newest.get(lowerCaseId(entry)) ?? 0));
  }
  return newest;
}

/** Commits by the ids in their messages, among `tip` and its ancestors. The oldest to name an id wins. */
export async function commitsById(
  cwd: string,
  tip: string,
  depth: "recent" | "all" = "recent",
): Promise<Map<string, string>> {
  const filter = [
    `--max-count=${depth === "all" ? -1 : MESSAGES_READ}`,
    "-F",
    "-i",
    "--grep=Context-Id:",
    "--no-show-signature",
  ];
  const commits = new Map<string, string>();
  for (const record of await gitRecords(cwd, ["log", "-z", ...filter, "--format=%H%n%B", tip, "--"])) {
    const { ids, refs } = readTrailers(record);
    for (const id of [...ids, ...refs]) commits.set(id, record.slice(0, record.indexOf("\n")));
  }
  return commits;
}
