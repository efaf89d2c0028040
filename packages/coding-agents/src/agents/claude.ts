import type { CodingAgent } from "../agent-types.ts";
import { fieldsOf } from "../fields.ts";
import { readPayload, writeReply } from "../hook-payload.ts";
import type { HookMoment } from "../hook-types.ts";
import { hookCommand } from "../launch.ts";
import { hookGroup, mcpServer } from "../settings.ts";
import { claudeTranscripts } from "../transcripts/formats.ts";

const SETTINGS = ".claude/settings.json";

/**
 * The edit hook's line, which teams have committed: with another beside it, both would run. Claude Code takes exit 2 as
 * "block the edit" and shows other failures, so this never fails.
 */
const PRE_EDIT =
  'cd "$CLAUDE_PROJECT_DIR" && PATH="$PWD/node_modules/.bin:$PATH" whytrail pre-edit 2>/dev/null || true';

const command = (moment: HookMoment): string => hookCommand("claude", moment, "$CLAUDE_PROJECT_DIR");

/** Cursor and Copilot run Claude Code's hooks beside their own, and would be told everything twice. */
function isFromAnotherAgent(payload: unknown): boolean {
  const { cursor_version, timestamp, transcript_path } = fieldsOf(payload);
  return cursor_version !== undefined || (timestamp !== undefined && transcript_path === undefined);
}

export const claude: CodingAgent = {
  name: "claude",
  title: "Claude Code",
  program: "claude",
  producer: "claude-code",
  variables: { marker: "CLAUDECODE", conversation: "CLAUDE_CODE_SESSION_ID" },
  instructions: "CLAUDE.md",
  settings: [
    mcpServer(".mcp.json"),
    hookGroup(SETTINGS, "PreToolUse", "Edit|MultiEdit|Write|NotebookEdit", PRE_EDIT),
    hookGroup(SETTINGS, "PreToolUse", "Bash", command("before-shell")),
    hookGroup(SETTINGS, "SessionStart", undefined, command("start")),
    hookGroup(SETTINGS, "SubagentStart", undefined, command("subagent-start")),
  ],
  lastStep: "Start Claude Code here, and approve the whytrail server when it asks.",
  hooks: {
    read: (moment, payload) => (isFromAnotherAgent(payload) ? undefined : readPayload(moment, payload)),
    write: writeReply,
  },
  transcripts: claudeTranscripts,
};
