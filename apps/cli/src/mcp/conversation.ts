import { readConversationIds } from "@whytrail/capture";
import { CODING_AGENTS } from "@whytrail/coding-agents";
import type { Repo } from "@whytrail/git";
import { wasJustAsked } from "../agent-hook/ask/questions.ts";

/**
 * The conversation that calls a tool, where that is known. Codex names it in each call. A server may also inherit an id,
 * but it outlives that conversation, as after Claude Code's `/clear`, so the id counts only while it is being asked.
 */
export function callingConversation(
  repo: Repo,
  meta: Readonly<Record<string, unknown>>,
): ReturnType<typeof readConversationIds> {
  const variable = CODING_AGENTS.codex.variables.conversation;
  if (variable && typeof meta.threadId === "string")
    return readConversationIds({ [variable]: meta.threadId });
  const inherited = Object.values(CODING_AGENTS).flatMap(({ variables: { conversation } }) => {
    const id = conversation && process.env[conversation];
    return id && wasJustAsked(repo, id) ? [[conversation, id]] : [];
  });
  return readConversationIds(Object.fromEntries(inherited));
}
