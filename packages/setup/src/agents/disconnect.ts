import { lstatSync, rmdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { CODING_AGENTS } from "@whytrail/coding-agents";
import { listIfPresent } from "@whytrail/system";
import { readBytes, type SetupChanges } from "../changes.ts";
import { SECTION_END, SECTION_START } from "../templates/agent-section.ts";
import { BrokenConfig, type ConfigFile } from "./config-file.ts";
import { readInRepo } from "./read-config.ts";
import { editorsByFile, withoutOurs } from "./settings.ts";

const statsOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Undoes `init --agent`, in any clone. `restored` are the files that were given back from a copy. */
export function removeAgents(changes: SetupChanges, restored: ReadonlySet<string>): void {
  const agents = Object.values(CODING_AGENTS);
  for (const [file, editors] of editorsByFile(agents)) {
    if (!restored.has(join(changes.repo.root, file))) removeFromFile(changes, file, editors);
  }
  for (const instructions of new Set(agents.map((agent) => agent.instructions))) {
    const path = join(changes.repo.root, instructions);
    const text = (statsOf(path)?.isFile() && readBytes(path)) || "";
    const rest = text.slice(text.indexOf(SECTION_END)).trimEnd();
    if (text.startsWith(SECTION_START) && rest === SECTION_END) changes.remove(path);
  }
}

function removeFromFile(changes: SetupChanges, file: string, editors: readonly ConfigFile[]): void {
  const path = join(changes.repo.root, file);
  let text: string | undefined;
  try {
    text = readInRepo(changes.repo, file);
    if (!text?.includes("whytrail")) return;
    const after = withoutOurs(editors, text);
    if (after) changes.write(path, after);
    else if (statsOf(path)?.isFile()) removeWithFolders(changes, file);
    else changes.write(path, path.endsWith(".json") ? "{}\n" : "");
  } catch (error) {
    if (!(error instanceof BrokenConfig)) throw error;
    if (text) changes.warnings.push(`${file} ${error.message}. Take whytrail out of it by hand.`);
  }
}

function removeWithFolders(changes: SetupChanges, file: string): void {
  changes.remove(join(changes.repo.root, file));
  for (let parent = dirname(file); parent !== "."; parent = dirname(parent)) {
    const folder = join(changes.repo.root, parent);
    if (statsOf(folder)?.isDirectory() && listIfPresent(folder).length === 0) rmdirSync(folder);
  }
}
