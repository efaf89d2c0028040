import type { CodingAgent } from "../agent-types.ts";
import { fieldsOf, shellCall } from "../hook-payload.ts";
import { HOOK_SECONDS, hookCommand } from "../launch.ts";
import { mcpServer } from "../settings.ts";

const command = hookCommand("copilot", "before-shell");

/** A tool's arguments come as an object, or as a string: of JSON, or of whatever the model wrote. */
function readArguments(toolArgs: unknown): Record<string, unknown> {
  try {
    return fieldsOf(typeof toolArgs === "string" ? JSON.parse(toolArgs) : toolArgs);
  } catch {
    return {};
  }
}

export const copilot: CodingAgent = {
  name: "copilot",
  title: "Copilot CLI",
  program: "copilot",
  producer: "copilot-cli",
  variables: { marker: "COPILOT_AGENT_SESSION_ID", conversation: "COPILOT_AGENT_SESSION_ID" },
  instructions: "AGENTS.md",
  settings: [
    mcpServer(".mcp.json"),
    {
      kind: "json-hook",
      file: ".github/hooks/whytrail.json",
      blank: { version: 1 },
      event: "preToolUse",
      command,
      entry: { type: "command", matcher: "bash", bash: command, timeoutSec: HOOK_SECONDS },
    },
  ],
  lastStep: "Start Copilot CLI here, and trust the folder: it reads the server and the hook only then.",
  hooks: {
    read(_moment, payload) {
      const { sessionId, cwd, toolArgs } = fieldsOf(payload);
      return shellCall({ conversation: sessionId, cwd, command: readArguments(toolArgs).command });
    },
    write: (_moment, { refusal }) => ({ permissionDecision: "deny", permissionDecisionReason: refusal }),
  },
};
