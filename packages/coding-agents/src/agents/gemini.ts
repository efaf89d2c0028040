import type { CodingAgent } from "../agent-types.ts";
import { readToolUse } from "../hook-payload.ts";
import type { HookMoment } from "../hook-types.ts";
import { HOOK_SECONDS, hookCommand } from "../launch.ts";
import { hookGroup, mcpServer } from "../settings.ts";
import { geminiTranscripts } from "../transcripts/formats.ts";

const SETTINGS = ".gemini/settings.json";

const shellHook = (event: string, moment: HookMoment) =>
  hookGroup(SETTINGS, event, "run_shell_command", hookCommand("gemini", moment), HOOK_SECONDS * 1000);

export const gemini: CodingAgent = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  producer: "gemini-cli",
  // Only its hooks get the id, not its shell.
  variables: { marker: "GEMINI_CLI", conversation: "GEMINI_SESSION_ID" },
  instructions: "GEMINI.md",
  settings: [
    mcpServer(SETTINGS),
    shellHook("BeforeTool", "before-shell"),
    // Its shell turns git's hooks off, so its commits are recorded afterwards.
    shellHook("AfterTool", "after-shell"),
  ],
  lastStep: "Start Gemini CLI here, and trust the folder: it reads .gemini/settings.json only then.",
  hooks: {
    read: (_moment, payload) => readToolUse(payload, "dir_path"),
    write: (_moment, { refusal }) => ({ decision: "deny", reason: refusal }),
  },
  transcripts: geminiTranscripts,
};
