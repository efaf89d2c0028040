import type { CodingAgent } from "../agent-types.ts";
import { fieldsOf, shellCall } from "../hook-payload.ts";
import { HOOK_SECONDS, hookCommand } from "../launch.ts";
import { mcpServer } from "../settings.ts";

const command = hookCommand("cursor", "before-shell");

export const cursor: CodingAgent = {
  name: "cursor",
  title: "Cursor",
  program: "cursor-agent",
  producer: "cursor",
  variables: { marker: "CURSOR_AGENT", conversation: "CURSOR_CONVERSATION_ID" },
  instructions: "AGENTS.md",
  settings: [
    mcpServer(".cursor/mcp.json"),
    {
      kind: "json-hook",
      file: ".cursor/hooks.json",
      blank: { version: 1 },
      event: "beforeShellExecution",
      command,
      entry: { matcher: "commit", command, timeout: HOOK_SECONDS },
    },
  ],
  lastStep: "Open this folder in Cursor, trust it, and turn the whytrail server on in its MCP settings.",
  hooks: {
    read(_moment, payload) {
      const { conversation_id, cwd, workspace_roots, command } = fieldsOf(payload);
      // `cwd` may be empty.
      return shellCall({ conversation: conversation_id, cwd: cwd || fieldsOf(workspace_roots)[0], command });
    },
    write: (_moment, { refusal }) => ({ permission: "deny", user_message: refusal, agent_message: refusal }),
  },
};
