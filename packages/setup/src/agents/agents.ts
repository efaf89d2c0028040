import { codexConfig } from "./codex-config.ts";
import type { ConfigFile } from "./config-file.ts";
import { claudeSettings, serverList } from "./json-files.ts";
import type { AgentName } from "./names.ts";

export interface AgentFiles {
  instructions: string;
  configs: ConfigFile[];
}

export const AGENTS: Record<AgentName, AgentFiles> = {
  claude: { instructions: "CLAUDE.md", configs: [serverList(".mcp.json"), claudeSettings] },
  codex: { instructions: "AGENTS.md", configs: [codexConfig] },
  gemini: { instructions: "GEMINI.md", configs: [serverList(".gemini/settings.json")] },
};
