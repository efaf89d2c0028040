import type { CodingAgent } from "../agent-types.ts";
import { readPayload, writeReply } from "../hook-payload.ts";
import { hookCommand } from "../launch.ts";
import { hookGroup } from "../settings.ts";
import { codexTranscripts } from "../transcripts/formats.ts";

const HOOKS = ".codex/hooks.json";

export const codex: CodingAgent = {
  name: "codex",
  title: "Codex",
  program: "codex",
  producer: "codex",
  variables: { marker: "CODEX_THREAD_ID", conversation: "CODEX_THREAD_ID" },
  instructions: "AGENTS.md",
  settings: [
    { kind: "toml-server", file: ".codex/config.toml" },
    // Hooks know each of Codex's shell tools as Bash.
    hookGroup(HOOKS, "PreToolUse", "Bash", hookCommand("codex", "before-shell")),
    // This one also runs for a patch that comes as a shell command.
    hookGroup(HOOKS, "PreToolUse", "apply_patch", hookCommand("codex", "before-edit")),
    hookGroup(HOOKS, "SessionStart", undefined, hookCommand("codex", "start")),
    hookGroup(HOOKS, "SubagentStart", undefined, hookCommand("codex", "subagent-start")),
  ],
  lastStep:
    "Start Codex here, trust the project, and trust whytrail's hooks in /hooks: it runs neither before.",
  hooks: {
    read: (moment, payload) => readPayload(moment, payload, "workdir"),
    write: writeReply,
  },
  transcripts: codexTranscripts,
};
