import {
  CODING_AGENT_NAMES,
  CODING_AGENTS,
  type ConversationEvent,
  eventsNewestFirst,
} from "@whytrail/coding-agents";
import { gitRecords, type Repo } from "@whytrail/git";
import type { Environment } from "@whytrail/system";
import { isOtherProject } from "./own-folder.ts";

export interface PastConversation {
  agent: string;
  id: string;
  lastWritten: number;
  /** Reads the transcript anew each time. */
  newestFirst(): Iterable<ConversationEvent>;
}

/** This machine's conversations, oldest first, without those that ran in another repository. */
export async function listConversations(
  repo: Repo,
  head: string,
  env: Environment,
): Promise<{ found: number; own: PastConversation[] }> {
  const roots = await gitRecords(repo.root, ["rev-list", "--max-parents=0", head, "--"]);
  const isOther = new Map<string, boolean>();
  const own: PastConversation[] = [];
  let found = 0;
  for (const agent of CODING_AGENT_NAMES) {
    const format = CODING_AGENTS[agent].transcripts;
    if (!format) continue;
    for (const conversation of format.list(env)) {
      const { id, folder = "", modified } = conversation;
      found++;
      if (!isOther.has(folder)) isOther.set(folder, await isOtherProject(repo, folder, roots));
      if (isOther.get(folder)) continue;
      own.push({
        agent,
        id,
        lastWritten: modified,
        newestFirst: () => eventsNewestFirst(format, conversation),
      });
    }
  }
  return { found, own: own.sort((a, b) => a.lastWritten - b.lastWritten || a.id.localeCompare(b.id)) };
}
