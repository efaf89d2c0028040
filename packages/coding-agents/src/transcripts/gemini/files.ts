// tmp/<project>/chats/session-<time>-<8 of id>.jsonl, and beside it <id>/<subagent's id>.jsonl.
import { join, sep } from "node:path";
import type { Environment } from "@whytrail/system";
import { addTo, configuredFolder, conversationOf, fileAt, isConversationId, namesIn } from "../folders.ts";
import { stringAt } from "../json.ts";
import { startOf } from "../open-file.ts";
import type { Conversation, TranscriptFile } from "../types.ts";

function conversations(env: Environment, ending: string, since: number): Conversation[] {
  const projects = join(configuredFolder(env.GEMINI_CLI_HOME, env), ".gemini", "tmp");
  const byId = new Map<string, TranscriptFile[]>();
  for (const project of namesIn(projects)) {
    const chats = [projects, project, "chats"].join(sep);
    const names = new Set(namesIn(chats));
    let folder: string | undefined;
    for (const name of names) {
      const isWanted =
        name.startsWith("session-") && (name.endsWith(`${ending}.jsonl`) || name.endsWith(`${ending}.json`));
      // Resuming an older `.json` file copies it to a `.jsonl` one.
      if (!isWanted || names.has(`${name}l`)) continue;
      const [file] = fileAt(chats + sep + name, false);
      const id = file && file.modified >= since && stringAt(startOf(file.path, 1024), "sessionId");
      if (!id || !isConversationId(id)) continue;
      folder ??= startOf(join(projects, project, ".project_root"), 4096).trim() || undefined;
      const subagents = names.has(id) && !byId.has(id) ? subagentFiles(join(chats, id)) : [];
      addTo(
        byId,
        id,
        [file, ...subagents].map((one) => ({ ...one, folder })),
      );
    }
  }
  return [...byId].map(([id, files]) => conversationOf(id, files[0]?.folder, files));
}

function subagentFiles(folder: string): TranscriptFile[] {
  return namesIn(folder).flatMap((name) =>
    name.endsWith(".jsonl") ? fileAt(folder + sep + name, true) : [],
  );
}

export function findGemini(id: string, env: Environment): Conversation | undefined {
  if (!isConversationId(id)) return undefined;
  return conversations(env, `-${id.slice(0, 8)}`, 0).find((one) => one.id === id);
}

export function listGemini(
  env: Environment,
  { since = 0 }: { since?: number | undefined } = {},
): Conversation[] {
  return conversations(env, "", since);
}
