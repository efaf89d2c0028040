// sessions/YYYY/MM/DD/rollout-<time>-<thread>.jsonl. A subagent is a thread whose first line names its parent.
import { join, sep } from "node:path";
import type { Environment } from "@whytrail/system";
import { addTo, configuredFolder, conversationOf, fileAt, isConversationId, namesIn } from "../folders.ts";
import { stringAt } from "../json.ts";
import { startOf } from "../open-file.ts";
import type { Conversation, TranscriptFile } from "../types.ts";

interface Thread {
  id: string;
  parent: string | undefined;
  folder: string | undefined;
  file: TranscriptFile;
}

const HOUR_MS = 3_600_000;
/** The first line goes on with Codex's instructions, after the fields that are needed here. */
const HEAD_BYTES = 4096;
const MAX_DEPTH = 16;
/** Each costs a read, and a conversation that is resumed for months has thousands of threads after it. */
const MAX_LATER_THREADS = 100;

/** A thread's id is a version 7 UUID, which begins with its time. */
function startTime(idOrPath: string): number | undefined {
  const [, high, low] = /([0-9a-f]{8})-([0-9a-f]{4})-7[0-9a-f]{3}-[^/\\]*$/.exec(idOrPath) ?? [];
  return high ? Number.parseInt(`${high}${low}`, 16) : undefined;
}

/** Oldest first. Compressed files, which Codex makes of idle threads, are left out. */
function rolloutPaths(env: Environment, startedAfter = 0): string[] {
  const home = configuredFolder(env.CODEX_HOME, env, ".codex");
  // The folders are named in local time.
  const firstDay = new Date(Math.max(0, startedAfter - 24 * HOUR_MS))
    .toISOString()
    .slice(0, 10)
    .replaceAll("-", "");
  const under = (folder: string, day: string): string[] =>
    namesIn(folder).flatMap((name) => {
      if (/^rollout-.*\.jsonl$/.test(name)) return folder + sep + name;
      const date = day + name;
      const isWanted = /^\d{4,8}$/.test(date) && date >= firstDay.slice(0, date.length);
      return isWanted ? under(folder + sep + name, date) : [];
    });
  return [...under(join(home, "archived_sessions"), ""), ...under(join(home, "sessions"), "")];
}

function threadIn(file: TranscriptFile): Thread[] {
  const [head = ""] = startOf(file.path, HEAD_BYTES).split("\n", 1);
  const id = stringAt(head, "id");
  // Codex's own chores, such as compacting and approving commands, are threads too.
  const isChore = /"(?:subagent|internal)"\s*:/.test(head) && !head.includes('"thread_spawn"');
  if (!id || !isConversationId(id) || isChore) return [];
  const parent = stringAt(head, "parent_thread_id");
  return [{ id, parent, folder: stringAt(head, "cwd"), file: { ...file, isSubagent: parent !== undefined } }];
}

const threadsAt = (paths: string[]): Thread[] =>
  paths.flatMap((path) => fileAt(path, false)).flatMap(threadIn);

function conversations(threads: Thread[]): Conversation[] {
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const files = new Map<string, TranscriptFile[]>();
  for (const thread of threads) {
    let root: Thread | undefined = thread;
    for (let depth = 0; root?.parent && depth < MAX_DEPTH; depth++) root = byId.get(root.parent);
    if (root && !root.parent) addTo(files, root.id, [thread.file]);
  }
  return [...files].map(([id, files]) => conversationOf(id, byId.get(id)?.folder, files));
}

export function findCodex(id: string, env: Environment, depth = 0): Conversation | undefined {
  if (!isConversationId(id) || depth > MAX_DEPTH) return undefined;
  const started = startTime(id) ?? 0;
  const paths = rolloutPaths(env, started);
  const own = threadsAt(paths.filter((path) => path.includes(id))).filter((thread) => thread.id === id);
  const last = own.at(-1);
  if (!last) return undefined;
  if (last.parent) return findCodex(last.parent, env, depth + 1);
  const later = paths.filter((path) => {
    const time = startTime(path) ?? started;
    return time >= started && time <= last.file.modified + HOUR_MS && !path.includes(id);
  });
  return conversations([...own, ...threadsAt(later.slice(-MAX_LATER_THREADS))]).find((one) => one.id === id);
}

export function listCodex(
  env: Environment,
  { since = 0 }: { since?: number | undefined } = {},
): Conversation[] {
  const files = rolloutPaths(env).flatMap((path) => fileAt(path, false));
  return conversations(files.filter((file) => file.modified >= since).flatMap(threadIn));
}
