import type { AgentSetting, CodingAgent } from "@whytrail/coding-agents";
import { codexConfig } from "./codex-config.ts";
import type { ConfigFile } from "./config-file.ts";
import { jsonHook, jsonServer } from "./json-files.ts";
import { ownFile } from "./own-file.ts";

export function editorOf(setting: AgentSetting): ConfigFile {
  switch (setting.kind) {
    case "json-server":
      return jsonServer(setting);
    case "json-hook":
      return jsonHook(setting);
    case "toml-server":
      return codexConfig(setting.file);
    case "own-file":
      return ownFile(setting);
  }
}

/** The agents' settings by file. One file may hold several, and agents may share one. */
export function editorsByFile(agents: readonly CodingAgent[]): Map<string, ConfigFile[]> {
  const files = new Map<string, ConfigFile[]>();
  for (const setting of agents.flatMap(({ settings }) => settings))
    files.set(setting.file, [...(files.get(setting.file) ?? []), editorOf(setting)]);
  return files;
}

/** The text without whatever is ours. Last in, first out, so that the earlier bytes come back. */
export function withoutOurs(editors: readonly ConfigFile[], text: string): string {
  return editors.reduceRight(
    (rest, editor) => (["ours", "outdated"].includes(editor.state(rest)) ? editor.remove(rest) : rest),
    text,
  );
}
