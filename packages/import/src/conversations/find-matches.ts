import type { Edit } from "@whytrail/coding-agents";
import { gitRecords, type Repo, readDiffs } from "@whytrail/git";
import type { OnProgress } from "../types.ts";
import { editDiffSettings, listCommitsChanging } from "./commits.ts";
import { countLines, linePrints } from "./line-prints.ts";
import { EditMatcher, type Match } from "./match.ts";
import { isOwnFolder } from "./own-folder.ts";
import type { PastConversation } from "./past-conversation.ts";

/** How many commits one `git diff-tree` reads. Its memory grows with each. */
const BATCH = 1000;
/** How far a commit's date may be from the time of the agent's `git commit`. */
const COMMAND_MS = 30_000;

/** What is kept of a conversation between its two readings. */
interface Trace {
  paths: Set<string>;
  commitTimes: number[];
}

export const editKey = ({ at, path }: Edit & { at?: number }): string => `${at} ${path}`;

/** The commits that hold each conversation's edits, oldest first. One conversation or commit is in memory at a time. */
export async function findMatches(
  repo: Repo,
  head: string,
  conversations: readonly PastConversation[],
  onProgress: OnProgress | undefined,
): Promise<Match[]> {
  const matcher = new EditMatcher();
  const traces: Trace[] = [];
  let since = Number.POSITIVE_INFINITY;
  for (const [conversation, past] of conversations.entries()) {
    onProgress?.({ step: "Reading conversations", done: conversation, total: conversations.length });
    const trace: Trace = { paths: new Set(), commitTimes: [] };
    traces.push(trace);
    for (const event of past.newestFirst()) {
      if (event.kind === "committed" && event.at) trace.commitTimes.push(event.at);
      if (event.kind !== "edit") continue;
      const [path, at] = [event.path.replaceAll("\\", "/").normalize(), event.at ?? past.lastWritten];
      trace.paths.add(path);
      const prints = linePrints(event.added, event.removed);
      if (countLines(prints) === 0) continue;
      matcher.add({ ...prints, conversation, key: editKey(event), at, path });
      since = Math.min(since, at);
    }
  }
  if (!Number.isFinite(since)) return [];

  const known = new Set(await gitRecords(repo.root, ["ls-tree", "-r", "-z", "--name-only", head]));
  const commits = await listCommitsChanging(repo, head, since, (path, commit) => {
    known.add(path);
    return matcher.editsOf(path, commit).length > 0;
  });
  const matches: Match[] = [];
  let done = 0;
  for (let at = 0; at < commits.length; at += BATCH) {
    for await (const [commit, diff] of readDiffs(
      repo.root,
      commits.slice(at, at + BATCH),
      editDiffSettings,
    )) {
      onProgress?.({ step: "Matching commits", done: ++done, total: commits.length });
      matches.push(...matcher.match(commit, diff.files));
    }
  }
  return inOwnFolders(repo, matches, traces, known);
}

async function inOwnFolders(repo: Repo, all: Match[], traces: readonly Trace[], known: ReadonlySet<string>) {
  const own = new Set<string>();
  const folders = [...new Set(all.map((match) => match.folder))];
  const everyPath = [...new Set(traces.flatMap(({ paths }) => [...paths]))];
  for (const folder of folders) {
    const matches = all.filter((match) => match.folder === folder);
    // Worktrees often lie inside a checkout, in a hidden folder, and their files say nothing about it.
    const inner = folders.filter((other) => other.startsWith(`${folder}/`));
    const edited = everyPath
      .filter((path) => path.startsWith(`${folder}/`) && !inner.some((other) => path.startsWith(`${other}/`)))
      .map((path) => path.slice(folder.length + 1))
      .filter((path) => known.has(path) || !path.startsWith("."));
    const madeCommit = matches.some(({ conversation, commit }) =>
      traces[conversation]?.commitTimes.some((at) => Math.abs(at - commit.authored) <= COMMAND_MS),
    );
    if (await isOwnFolder(repo, folder, { matches, edited, madeCommit }, known)) own.add(folder);
  }
  return all.filter(({ folder }) => own.has(folder));
}
