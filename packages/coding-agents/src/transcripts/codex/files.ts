// sessions/YYYY/MM/DD/rollout-<time>-<thread>.jsonl. A subagent is a thread whose first line names its parent.
import { join, sep } from "node:path";
import type { Environment } from "@whytrail/system";
import { addTo, configuredFolder, conversationOf, fileAt, isConversationId, namesIn } from "../folders.ts";
import { fields, stringAt, text } from "../json.ts";
import { startOf } from "../open-file.ts";
import type { Conversation, TranscriptFile } from "../types.ts";
import { FIRST_LINE_BYTES, threadFacts } from "./first-line.ts";

interface Thread {
  id: string;
  parent: string | undefined;
  folder: string | undefined;
  file: TranscriptFile;
}

const HOUR_MS = 3_600_000;
/** The first line goes on with Codex's instructions, after the fields that are needed here. */
const HEAD_BYTES = 4096;
/** The length of the last id in a file's name, with `.jsonl`. */
const ID_ENDING = 42;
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

/**
 * A rewind starts a new file of the same thread, `<thread>_<rollout>.jsonl`, which says how much of an earlier one
 * still counts.
 */
function markRewinds(filesOfThread: TranscriptFile[]): void {
  let [current, ...earlier] = filesOfThread.toSorted(
    (a, b) => (startTime(b.path.slice(-ID_ENDING)) ?? 0) - (startTime(a.path.slice(-ID_ENDING)) ?? 0),
  );
  for (const file of earlier) {
    const base = fields(current && threadFacts(startOf(current.path, FIRST_LINE_BYTES)).history_base);
    const isBase =
      file.path.endsWith(`${text(base.thread_id)}.jsonl`) && typeof base.end_byte_offset === "number";
    file.rewoundFrom = isBase ? Number(base.end_byte_offset) : 0;
    if (isBase) current = file;
  }
}

function conversations(threads: Thread[]): Conversation[] {
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const byThread = new Map<string, TranscriptFile[]>();
  for (const { id, file } of threads) addTo(byThread, id, [file]);
  for (const own of byThread.values()) if (own.length > 1) markRewinds(own);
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
