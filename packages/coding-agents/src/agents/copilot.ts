import type { CodingAgent, JsonHook } from "../agent-types.ts";
import { fieldsOf } from "../fields.ts";
import { hookCall } from "../hook-payload.ts";
import type { HookMoment } from "../hook-types.ts";
import { HOOK_SECONDS, hookCommand } from "../launch.ts";
import { mcpServer } from "../settings.ts";

function hook(event: string, moment: HookMoment, matcher?: string): JsonHook {
  const command = hookCommand("copilot", moment);
  const entry = { type: "command", ...(matcher && { matcher }), bash: command, timeoutSec: HOOK_SECONDS };
  return {
    kind: "json-hook",
    file: ".github/hooks/whytrail.json",
    blank: { version: 1 },
    event,
    command,
    entry,
  };
}

/** A tool's arguments come as an object, or as a string: of JSON, or of whatever the model wrote, such as a patch. */
function readArguments(toolArgs: unknown): unknown {
  try {
    return typeof toolArgs === "string" ? JSON.parse(toolArgs) : toolArgs;
  } catch {
    return toolArgs;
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
    hook("preToolUse", "before-shell", "bash"),
    hook("preToolUse", "before-edit", "edit|create|str_replace_editor|apply_patch"),
    hook("sessionStart", "start"),
    hook("subagentStart", "subagent-start"),
  ],
  lastStep: "Start Copilot CLI here, and trust the folder: it reads the server and the hooks only then.",
  hooks: {
    read(moment, payload) {
      const { sessionId, agentId, cwd, toolArgs } = fieldsOf(payload);
      return hookCall(moment, {
        conversation: sessionId,
        subagent: agentId,
        cwd,
        input: readArguments(toolArgs),
      });
    },
    write: (_moment, reply) =>
      "refusal" in reply
        ? { permissionDecision: "deny", permissionDecisionReason: reply.refusal }
        : { additionalContext: reply.context },
  },
};
