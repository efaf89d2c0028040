// The layouts that several agents took over from Claude Code.
import type { JsonHook, JsonServer } from "./agent-types.ts";
import { HOOK_SECONDS, SERVER } from "./launch.ts";

export function mcpServer(file: string): JsonServer {
  return { kind: "json-server", file, list: "mcpServers", server: SERVER };
}

/** A group of one hook, for the tools that `matcher` names, or for every such event. */
export function hookGroup(
  file: string,
  event: string,
  matcher: string | undefined,
  command: string,
  timeout = HOOK_SECONDS,
): JsonHook {
  const entry = { ...(matcher && { matcher }), hooks: [{ type: "command", command, timeout }] };
  return { kind: "json-hook", file, event, command, entry };
}
