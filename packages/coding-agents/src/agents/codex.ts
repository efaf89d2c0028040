import type { CodingAgent } from "../agent-types.ts";
import { denyToolUse, readToolUse } from "../hook-payload.ts";
import { hookCommand } from "../launch.ts";
import { hookGroup } from "../settings.ts";
import { codexTranscripts } from "../transcripts/formats.ts";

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
    hookGroup(".codex/hooks.json", "PreToolUse", "Bash", hookCommand("codex", "before-shell")),
  ],
  lastStep:
    "Start Codex here, trust the project, and trust whytrail's hook in /hooks: it runs neither before.",
  hooks: {
    read: (_moment, payload) => readToolUse(payload, "workdir"),
    write: (_moment, reply) => denyToolUse(reply),
  },
  transcripts: codexTranscripts,
};
