// Every way to reach an agent. A new one is a file that exports a `Kind`, and a line here.
export { commandKind } from "./command.ts";
export { httpKind } from "./http/kind.ts";
export { installedKind } from "./installed.ts";
