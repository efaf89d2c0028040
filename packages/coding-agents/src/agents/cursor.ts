import type { CodingAgent, JsonHook } from "../agent-types.ts";
import { fieldsOf } from "../fields.ts";
import { hookCall } from "../hook-payload.ts";
import type { HookMoment } from "../hook-types.ts";
import { HOOK_SECONDS, hookCommand } from "../launch.ts";
import { mcpServer } from "../settings.ts";

function hook(event: string, moment: HookMoment, matcher?: string): JsonHook {
  const command = hookCommand("cursor", moment);
  const entry = { ...(matcher && { matcher }), command, timeout: HOOK_SECONDS };
  return { kind: "json-hook", file: ".cursor/hooks.json", blank: { version: 1 }, event, command, entry };
}

export const cursor: CodingAgent = {
  name: "cursor",
  title: "Cursor",
  program: "cursor-agent",
  producer: "cursor",
  variables: { marker: "CURSOR_AGENT", conversation: "CURSOR_CONVERSATION_ID" },
  instructions: "AGENTS.md",
  settings: [
    mcpServer(".cursor/mcp.json"),
    hook("beforeShellExecution", "before-shell", "commit"),
    // Before a tool, and when a subagent starts, a hook can only allow or refuse.
    hook("postToolUse", "after-edit", "Write|StrReplace|Delete"),
    hook("sessionStart", "start"),
  ],
  lastStep: "Open this folder in Cursor, trust it, and turn the whytrail server on in its MCP settings.",
  hooks: {
    read(moment, payload) {
      const { conversation_id, cwd, workspace_roots, command, tool_input } = fieldsOf(payload);
      // `cwd` may be empty.
      const folder = cwd || fieldsOf(workspace_roots)[0];
      return hookCall(moment, {
        conversation: conversation_id,
        cwd: folder,
        input: tool_input ?? { command },
      });
    },
    write: (_moment, reply) =>
      "refusal" in reply
        ? { permission: "deny", user_message: reply.refusal, agent_message: reply.refusal }
        : { additional_context: reply.context },
  },
};
