import type { CodingAgent, CodingAgentName } from "./agent-types.ts";
import { claude } from "./agents/claude.ts";
import { codex } from "./agents/codex.ts";
import { copilot } from "./agents/copilot.ts";
import { cursor } from "./agents/cursor.ts";
import { gemini } from "./agents/gemini.ts";
import { opencode } from "./agents/opencode.ts";

export const CODING_AGENTS: Record<CodingAgentName, CodingAgent> = {
  claude,
  codex,
  gemini,
  cursor,
  copilot,
  opencode,
};
