// projects/<folder>/<id>.jsonl, and beside it <id>/subagents/agent-<id>.jsonl.
import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import type { Environment } from "@whytrail/system";
import {
  addTo,
  configuredFolder,
  conversationOf,
  fileAt,
  isConversationId,
  lastModified,
  namesIn,
} from "../folders.ts";
import { stringAt } from "../json.ts";
import { OpenFile } from "../open-file.ts";
import type { Conversation, TranscriptFile } from "../types.ts";

/** Claude Code's own chores have a word in the name, as `agent-acompact-1f`, whose reply is a summary of the prompts. */
const SUBAGENT_FILE = /^agent-[0-9a-f]+\.jsonl$/;
const SAMPLE_BYTES = 32 * 1024;

function projectFolders(env: Environment): string[] {
  const projects = join(configuredFolder(env.CLAUDE_CONFIG_DIR, env, ".claude"), "projects");
  return namesIn(projects).map((name) => projects + sep + name);
}

function subagentFiles(folder: string, depth = 0): TranscriptFile[] {
  return namesIn(folder).flatMap((name) => {
    if (SUBAGENT_FILE.test(name)) return fileAt(folder + sep + name, true);
    return depth < 2 && !name.includes(".") ? subagentFiles(folder + sep + name, depth + 1) : [];
  });
}

function folderOf({ path }: TranscriptFile): string | undefined {
  const file = OpenFile.open(path);
  if (!file) return undefined;
  const folderFrom = (start: number) => stringAt(file.text(start, start + SAMPLE_BYTES), "cwd");
  // A long first prompt comes before the first `cwd`.
  const folder = folderFrom(0) ?? folderFrom(Math.max(0, file.size - SAMPLE_BYTES));
  file.close();
  return folder;
}

function conversation(id: string, files: TranscriptFile[]): Conversation | undefined {
  const own = files.find((file) => !file.isSubagent);
  return own && conversationOf(id, folderOf(own), files);
}

export function findClaude(id: string, env: Environment): Conversation | undefined {
  if (!isConversationId(id)) return undefined;
  // Every project is tried, since a conversation can move to a worktree and leave files under both.
  const files = projectFolders(env).flatMap((project) => {
    const path = project + sep + id;
    const subagents = existsSync(path) ? subagentFiles(join(path, "subagents")) : [];
    return [...fileAt(`${path}.jsonl`, false), ...subagents];
  });
  return conversation(id, files);
}

export function listClaude(
  env: Environment,
  { since = 0 }: { since?: number | undefined } = {},
): Conversation[] {
  const byId = new Map<string, TranscriptFile[]>();
  const folders = new Map<string, string[]>();
  for (const project of projectFolders(env)) {
    for (const name of namesIn(project)) {
      const id = name.replace(/\.jsonl$/, "");
      if (!isConversationId(id) || id.startsWith("agent-")) continue;
      if (id === name) addTo(folders, id, [project + sep + name]);
      else addTo(byId, id, fileAt(project + sep + name, false));
    }
  }
  return [...byId].flatMap(([id, own]) => {
    // A subagent's end is noted in its parent's file, so an old conversation's folder needs no look.
    if (lastModified(own) < since) return [];
    const subagents = (folders.get(id) ?? []).flatMap((folder) => subagentFiles(join(folder, "subagents")));
    return conversation(id, [...own, ...subagents]) ?? [];
  });
}
