// Every way to reach an agent. A new one is a file that exports an `AgentKind`, and a line here.

export { installedCliKind } from "./cli/kind.ts";
export { commandKind } from "./command.ts";
export { httpKind } from "./http/kind.ts";
