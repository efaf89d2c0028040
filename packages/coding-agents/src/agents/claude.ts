import type { CodingAgent } from "../agent-types.ts";
import { denyToolUse, fieldsOf, readToolUse } from "../hook-payload.ts";
import { hookCommand } from "../launch.ts";
import { hookGroup, mcpServer } from "../settings.ts";
import { claudeTranscripts } from "../transcripts/formats.ts";

const SETTINGS = ".claude/settings.json";

/** Claude Code takes exit 2 as "block the edit" and shows other failures, so this never fails. */
const PRE_EDIT =
  'cd "$CLAUDE_PROJECT_DIR" && PATH="$PWD/node_modules/.bin:$PATH" whytrail pre-edit 2>/dev/null || true';

/** Cursor and Copilot run Claude Code's hooks beside their own, and would be asked twice. */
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
    hookGroup(SETTINGS, "PreToolUse", "Bash", hookCommand("claude", "before-shell", "$CLAUDE_PROJECT_DIR")),
  ],
  lastStep: "Start Claude Code here, and approve the whytrail server when it asks.",
  hooks: {
    read: (_moment, payload) => (isFromAnotherAgent(payload) ? undefined : readToolUse(payload)),
    write: (_moment, reply) => denyToolUse(reply),
  },
  transcripts: claudeTranscripts,
};
