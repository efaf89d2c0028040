import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { requireInitialised } from "@whytrail/capture";
import { findRepo, type Repo } from "@whytrail/git";
import { explainCode, type FoundEntry, findEntries, type IndexOptions, narrowTo } from "@whytrail/search";
import { listAnswer, usefulnessRank } from "@whytrail/search/answer";
import { pathInRepo } from "../../entries/repo-path.ts";
import { count } from "../../output.ts";
import { createMarker, markerPath } from "./markers.ts";

const BUDGET = 1000;
const BLAME_MS = 700;

const LEAD =
  "whytrail: these recorded decisions still hold for the file of this edit. " +
  "If the edit goes against one, or brings back a rejected option, think again or tell the user.";

export interface PlannedEdit {
  file: string;
  /** Absent when the agent gave no id. Every edit then gets the briefing, not only the first. */
  conversation: string | undefined;
}

/** Reads Claude Code's PreToolUse input. A subagent shares its parent's id, but not what the parent was told. */
export function readEdit(json: string): PlannedEdit | undefined {
  const { cwd, session_id, agent_id, tool_input } = Object(JSON.parse(json)) as Record<string, unknown>;
  const { file_path, notebook_path } = Object(tool_input) as Record<string, unknown>;
  const path = file_path ?? notebook_path;
  if (typeof path !== "string" || !path) return undefined;
  return {
    file: resolve(typeof cwd === "string" ? cwd : ".", path),
    conversation: session_id ? JSON.stringify([session_id, agent_id]) : undefined,
  };
}

/** The file's own repository: an agent may be working in another worktree than the one that it started in. */
export async function findRepoOfFile(file: string): Promise<Repo> {
  let folder = dirname(file);
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  const repo = await findRepo(folder);
  await requireInitialised(repo);
  return repo;
}

/**
 * The decisions that still hold for the edited file. Undefined when there are none, or this conversation already
 * got them.
 */
export async function briefOnEdit(
  repo: Repo,
  edit: PlannedEdit,
  options: IndexOptions,
): Promise<string | undefined> {
  const path = await pathInRepo(repo.root, edit.file);
  const mark = edit.conversation && markerPath(repo, edit.conversation, path);
  if (mark && existsSync(mark)) return undefined;
  const entries = (await findFileEntries(repo, path, options))
    .map((entry) => ({
      ...entry,
      decisions: entry.decisions.filter(({ status }) => status === "active"),
      bugs: [],
    }))
    .filter((entry) => usefulnessRank(entry) <= 1)
    .sort((a, b) => usefulnessRank(a) - usefulnessRank(b));
  if ((mark && !createMarker(mark)) || entries.length === 0) return undefined;
  const rest = (shown: number): string =>
    `${shown < entries.length ? `Left out: ${count(entries.length - shown, "more entry", "more entries")}. ` : ""}` +
    "The `why` tool, or `whytrail why <path>`, gives the rest, and past bugs.";
  return listAnswer({ lead: LEAD, rest }, entries, BUDGET);
}

/**
 * A file's entries by blame, which follows renames. When blame is too slow or fails, the entries that list the
 * path.
 */
async function findFileEntries(repo: Repo, path: string, options: IndexOptions): Promise<FoundEntry[]> {
  const blamed = await Promise.race([
    explainCode(repo.root, { path }, options).catch(() => undefined),
    sleep(BLAME_MS, undefined, { ref: false }),
  ]);
  if (blamed) return blamed.entries;
  const { entries } = await findEntries(
    repo.root,
    { path, plannedPath: true, status: "active", kind: "decisions" },
    options,
  );
  return entries.map((entry) => narrowTo(entry, [path]));
}
