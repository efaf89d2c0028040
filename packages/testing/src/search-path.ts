import { existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";

const AGENT_CLIS = ["claude", "codex", "gemini"];
const ENDINGS = process.platform === "win32" ? [".exe", ".cmd", ".bat", ".com"] : [""];
const PROGRAMS = AGENT_CLIS.flatMap((name) => ENDINGS.map((ending) => name + ending));

/** npm puts this checkout's tools on PATH, and a workflow would find knip there. A user's terminal has none. */
export function withoutCheckoutTools(path: string): string {
  const folders = path.split(delimiter).filter((folder) => !folder.endsWith(join("node_modules", ".bin")));
  return folders.join(delimiter);
}

/**
 * A PATH on which whytrail detects no agent, since a real one would be called at its owner's cost.
 * A folder that holds one often holds `node` or `git` too, so links to the rest are put under `scratch`.
 */
export function withoutAgents(path: string, scratch: string): string {
  const folders = path.split(delimiter).map((folder, at) => {
    if (!PROGRAMS.some((name) => existsSync(join(folder, name)))) return folder;
    const links = join(scratch, `path-${at}`);
    mkdirSync(links, { recursive: true });
    for (const name of readdirSync(folder)) {
      if (!PROGRAMS.includes(name.toLowerCase())) symlinkSync(join(folder, name), join(links, name));
    }
    return links;
  });
  return folders.join(delimiter);
}
